/** A text in a column that holds the long ones deflated. */

import { deflateRawSync, inflateRawSync } from 'node:zlib';

export const packText = (text: string, longest: number): string | Buffer =>
  text.length > longest ? deflateRawSync(text) : text;

export const unpackText = (stored: string | Buffer): string =>
  typeof stored === 'string' ? stored : inflateRawSync(stored).toString();
