/** Writes the arrays of a flat tree, a node at a time. */

import { crc32 } from 'node:zlib';
import { MARKED, type FlatTree, type Signature, type Spans } from './flat-tree.ts';
import { TEXT_SIGNATURE } from './signature.ts';

/** Room for the nodes of an ordinary page. */
const FIRST_ROOM = 2048;
/** Room that is not yet written to takes no memory, and an outgrown copy does. */
const GROWTH = 4;
/** So many pieces of text are joined at a time. */
const JOINED_PIECES = 8192;
const FEW_NODES = 6;

/** A step of FNV-1a, on whole words. */
const mix = (hash: number, next: number): number => Math.imul(hash ^ next, 0x01000193) ^ (hash >>> 15);

function grown(numbers: Int32Array): Int32Array {
  const larger = new Int32Array(GROWTH * numbers.length);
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
  private joined = '';
  /** The later texts, each after its gap. */
  private readonly pieces: string[] = [];
  private parent: Int32Array = new Int32Array(FIRST_ROOM);
  private end: Int32Array = new Int32Array(FIRST_ROOM);
  private textStart: Int32Array = new Int32Array(FIRST_ROOM);
  private textEnd: Int32Array = new Int32Array(FIRST_ROOM);
  private hash: Int32Array = new Int32Array(FIRST_ROOM);
  private flags: Int32Array = new Int32Array(FIRST_ROOM);
  private textLength = 0;
  /** The last text that stands in for nothing. */
  private lastText = 0;

  open(signature: Signature, parent: number, flags: number, step: string): number {
    const node = this.count++;
    if (node === this.parent.length) this.grow();
    this.signatures[node] = signature;
    this.steps[node] = step;

    this.parent[node] = parent;
    this.flags[node] = flags;
    this.textStart[node] = this.textLength;
    this.hash[node] = signature.hash;
    return node;
  }

  close(node: number): void {
    this.end[node] = this.count;
    this.textEnd[node] = this.textLength;
    const parent = this.parent[node] as number;
    if (parent >= 0) this.hash[parent] = mix(this.hash[parent] as number, this.hash[node] as number);
  }

  /** The text of an open element, if it is a few pieces. */
  textSince(node: number): string {
    if (this.count - node > FEW_NODES) return '';
    const texts: string[] = [];
    for (let [at, piece] = [this.count - 1, -1]; at > node; at--) {
      if (this.signatures[at] !== TEXT_SIGNATURE || this.standIns.has(at)) continue;
      texts.unshift(this.pieces.at(piece) as string);
      piece -= 2;
    }
    return texts.join(' ');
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
    if (this.textLength === 0) gap = '';
    if (this.pieces.length > JOINED_PIECES + 2 * FEW_NODES)
      this.joined += this.pieces.splice(0, JOINED_PIECES).join('');
    this.pieces.push(gap, text);
    this.textLength += gap.length;
    const node = (this.lastText = this.open(TEXT_SIGNATURE, parent, flags, ''));
    this.textLength += text.length;
    return this.closeText(node, text);
  }

  addStandIn(text: string, parent: number, flags: number): number {
    const node = this.open(TEXT_SIGNATURE, parent, flags, '');
    this.standIns.set(node, text);
    return this.closeText(node, text);
  }

  finish(): FlatTree {
    const { count, signatures, steps, standIns, links, images, inFull, spans } = this;
    signatures.length = steps.length = count;
    return {
      text: this.joined + this.pieces.join(''),
      signatures,
      parent: this.parent.subarray(0, count),
      end: this.end.subarray(0, count),
      textStart: this.textStart.subarray(0, count),
      textEnd: this.textEnd.subarray(0, count),
      hash: this.hash.subarray(0, count),
      flags: this.flags.subarray(0, count),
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
      this[name] = grown(this[name]);
  }
}
