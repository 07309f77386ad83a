/** Writes the arrays of a flat tree, a node at a time. */

import { crc32 } from 'node:zlib';
import { MARKED, type FlatTree, type Signature, type Spans } from './flat-tree.ts';
import { TEXT_SIGNATURE } from './signature.ts';

/** Room for the nodes of an ordinary page. It doubles as needed. */
const FIRST_ROOM = 2048;
const FEW_NODES = 6;

/** A step of FNV-1a, on whole words. */
const mix = (hash: number, next: number): number => Math.imul(hash ^ next, 0x01000193) ^ (hash >>> 15);

function doubled(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(2 * numbers.length);
  larger.set(numbers);
  return larger;
}

export class TreeBuilder {
  /** How many nodes there are. */
  count = 0;
  readonly links = new Map<number, string>();
  readonly images = new Map<number, string>();
  readonly inFull = new Map<number, string>();
  readonly spans = new Map<number, Spans>();
  private readonly standIns = new Map<number, string>();
  private readonly signatures: Signature[] = [];
  private readonly steps: string[] = [];
  /** The text of each node that is one. */
  private readonly pieces: string[] = [];
  private parent: Int32Array = new Int32Array(FIRST_ROOM);
  private end: Int32Array = new Int32Array(FIRST_ROOM);
  private textStart: Int32Array = new Int32Array(FIRST_ROOM);
  private textEnd: Int32Array = new Int32Array(FIRST_ROOM);
  private hash: Int32Array = new Int32Array(FIRST_ROOM);
  private flags: Int32Array = new Int32Array(FIRST_ROOM);
  private text = '';
  /** The last text that stands in for nothing. */
  private lastText = 0;

  open(signature: Signature, parent: number, flags: number, step: string): number {
    const node = this.count++;
    if (node === this.parent.length) this.grow();
    this.signatures[node] = signature;
    this.steps[node] = step;
    this.pieces[node] = '';
    this.parent[node] = parent;
    this.flags[node] = flags;
    this.textStart[node] = this.text.length;
    this.hash[node] = signature.hash;
    return node;
  }

  close(node: number): void {
    this.end[node] = this.count;
    this.textEnd[node] = this.text.length;
    const parent = this.parent[node] as number;
    if (parent >= 0) this.hash[parent] = mix(this.hash[parent] as number, this.hash[node] as number);
  }

  /** The text of an open element, if it is a few pieces. Slicing the whole text would copy it each time. */
  textSince(node: number): string {
    const count = this.count - node;
    return count > FEW_NODES
      ? ''
      : this.pieces
          .slice(node + 1, this.count)
          .filter(Boolean)
          .join(' ');
  }

  /** Takes back the node that was opened last. */
  drop(): void {
    this.count--;
  }

  addFlags(node: number, flags: number): void {
    this.flags[node] = (this.flags[node] as number) | flags;
  }

  /** `gap` is what comes between it and the last text. */
  addText(text: string, gap: string, parent: number, flags: number): number {
    // The colon may stand outside its label's element.
    if ((text === ':' || text === '：') && gap !== '\n') this.addFlags(this.lastText, MARKED);
    if (this.text !== '') this.text += gap;
    const node = (this.lastText = this.open(TEXT_SIGNATURE, parent, flags, ''));
    this.text += this.pieces[node] = text;
    return this.closeText(node, text);
  }

  addStandIn(text: string, parent: number, flags: number): number {
    const node = this.open(TEXT_SIGNATURE, parent, flags, '');
    this.standIns.set(node, text);
    return this.closeText(node, text);
  }

  finish(): FlatTree {
    const { count, text, signatures, steps, standIns, links, images, inFull, spans } = this;
    signatures.length = steps.length = count;
    return {
      text,
      signatures,
      parent: this.parent.slice(0, count),
      end: this.end.slice(0, count),
      textStart: this.textStart.slice(0, count),
      textEnd: this.textEnd.slice(0, count),
      hash: this.hash.slice(0, count),
      flags: this.flags.slice(0, count),
      steps,
      standIns,
      links,
      images,
      inFull,
      spans,
    };
  }

  private closeText(node: number, text: string): number {
    this.hash[node] = crc32(text);
    this.close(node);
    return node;
  }

  private grow(): void {
    for (const name of ['parent', 'end', 'textStart', 'textEnd', 'hash', 'flags'] as const)
      this[name] = doubled(this[name]);
  }
}
