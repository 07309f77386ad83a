/** What is still of use in the rules of text that version 0.1.0 stored: where each value with no label stands. */

import type { Pattern } from './model.ts';

export interface StoredPlaces {
  /** The classes, ids and properties that count in a place, the most telling first, and those that a page has once. */
  tokens: string[];
  anchors: string[];
  /** Hashes of the texts that never change in their places. */
  fixed: string[];
  /** Folded texts that tell apart the values which share a place. */
  landmarks: string[];
  /** The places that hold running text. */
  prose: string[];
  /** How many parts each place has whose parts go by their order. */
  byCount: [string, number][];
  places: { key: string; name: string }[];
}

export interface PlacedRules {
  source: 'page' | 'picked';
  template: StoredPlaces;
  /** `slot` is the place of its records. */
  cards?: { slot: string; template: StoredPlaces }[] | undefined;
}

export function placedRulesOf({ text }: Pattern): PlacedRules | undefined {
  return text?.source === 'page' || text?.source === 'picked' ? (text as PlacedRules) : undefined;
}

/** It is of an earlier version, and reads nothing until it is bound. */
export const isUnbound = (pattern: Pattern): boolean => !pattern.binding && placedRulesOf(pattern) !== undefined;
