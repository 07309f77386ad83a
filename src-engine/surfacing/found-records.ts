/** The records that a crawl has found, and whether a listed one is among them. */

import { getOrInsert } from '../base/collections.ts';
import { isMenu, type Binding, type Form } from '../forms/form.ts';
import { Variety } from '../project/variety.ts';
import type { Listed } from './result-reader.ts';
import { soundsPresentational } from './menu-words.ts';

export class FoundRecords {
  size = 0;
  /** By id, the submission that first listed each record that has it. */
  private readonly finders = new Map<string, Binding[]>();
  private readonly variety = new Variety();

  constructor(private readonly form: Form) {}

  /** Says whether it is new. Rows that may be equal by chance are two records if a menu's options set them apart. */
  add({ id, texts, detail }: Listed, finder: Binding): boolean {
    const earlier = getOrInsert(this.finders, id, () => []);
    const sure = (): boolean => detail?.key === id || this.variety.tells(texts);
    if (earlier.length > 0 && (sure() || earlier.some((other) => !this.areApart(other, finder)))) return false;
    if (detail?.key !== id) this.variety.add(texts);
    earlier.push(finder);
    this.size++;
    return true;
  }

  private areApart(one: Binding, other: Binding): boolean {
    return this.form.inputs.some((input, index) => {
      const [a, b] = [one, other].map((binding) => binding.get(index) ?? (input.open ? undefined : input.rest));
      return a && b && a.shown !== b.shown && isMenu(input) && !soundsPresentational(input);
    });
  }
}
