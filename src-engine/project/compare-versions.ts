/** What differs between two versions. */

import { unique } from '../base/collections.ts';
import { sketchOf, type Sketch } from '../model/sketch.ts';
import { checkVersion } from './decisions.ts';
import type { History, Version } from './history.ts';

export interface Comparison {
  /** Decisions in force at only the second version, and at only the first. */
  made: Version[];
  takenBack: Version[];
  patterns: { before: Sketch | null; after: Sketch | null }[];
}

export function compareVersions(history: History, from: number, to: number): Comparison {
  const at = (version: number): { decisions: Set<Version>; sketches: Map<string, Sketch> } => {
    checkVersion(history, version);
    const { patterns, merges } = history.modelWith(({ status }) => status === 'approved', version);
    return {
      decisions: new Set(history.inForce(version).map((decision) => decision.version)),
      sketches: new Map(patterns.map((pattern) => [pattern.id, sketchOf(pattern, merges)])),
    };
  };
  const [first, second] = [at(from), at(to)];
  return {
    made: [...second.decisions].filter((decision) => !first.decisions.has(decision)),
    takenBack: [...first.decisions].filter((decision) => !second.decisions.has(decision)),
    patterns: unique([...second.sketches.keys(), ...first.sketches.keys()])
      .map((id) => ({ before: first.sketches.get(id) ?? null, after: second.sketches.get(id) ?? null }))
      .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after)),
  };
}
