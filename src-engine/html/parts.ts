/** The style sheets and frames that were saved with a page. */

export interface Part {
  /** Equal for equal bytes. */
  id: string;
  bytes: () => Buffer;
  /** What its container says of its encoding. */
  charset: string | undefined;
  /** Those that it names in turn. */
  parts: Parts;
}

/** By their addresses, as the page writes them. */
export type Parts = ReadonlyMap<string, Part>;

export const NO_PARTS: Parts = new Map();
