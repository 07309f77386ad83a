/** The order of work on something shared. Reads run together; a write waits for all before it, and all after it wait. */
export class Turns {
  private lastWrite: Promise<unknown> = Promise.resolve();
  private everything: Promise<unknown> = Promise.resolve();

  take<Result>(writes: boolean, work: () => Promise<Result>): Promise<Result> {
    const result = (writes ? this.everything : this.lastWrite).then(work);
    this.everything = Promise.allSettled([this.everything, result]).then(() => undefined);
    if (writes) this.lastWrite = this.everything;
    return result;
  }
}
