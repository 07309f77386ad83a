/** Pages that an import has loaded and will need again, so that learning from a page and reading it take one parse. */

import type { Packed } from '../pool/task-inputs.ts';

/** Pages beyond this are parsed again. */
const MOST_BYTES = 64 * 2 ** 20;

export class LoadedPages {
  private readonly pages = new Map<number, Packed>();
  private bytes = 0;

  get hasRoom(): boolean {
    return this.bytes < MOST_BYTES;
  }

  get(content: number): Packed | undefined {
    return this.pages.get(content);
  }

  keep(content: number, page: Packed): void {
    if (!this.hasRoom || this.pages.has(content)) return;
    this.pages.set(content, page);
    this.bytes += page.bytes.length;
  }

  drop(content: number): void {
    this.bytes -= this.pages.get(content)?.bytes.length ?? 0;
    this.pages.delete(content);
  }
}
