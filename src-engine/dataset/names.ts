/** Names for columns and datasets. They differ in more than case, since SQLite and Excel do not tell case apart. */

import { groupBy } from '../base/collections.ts';

export interface Nameable {
  /** Its labels, outermost first. */
  labels: readonly string[];
  /** How many of them, from the end, its name has at least. */
  depth: number;
  /** Earlier generations are named first, and so keep their names when later ones come. */
  generation: number;
}

export type NamesById = Record<string, string>;

/** What a name of `before` has become. Nothing if it was no name, or was that of several things that now differ. */
export function nameNow(name: string, before: NamesById, now: NamesById): string | undefined {
  const names = new Set(Object.keys(before).flatMap((id) => (before[id] === name ? (now[id] ?? name) : [])));
  return names.size === 1 ? [...names][0] : undefined;
}

export class NameRegister {
  private readonly taken = new Set<string>();

  constructor(reserved: readonly string[] = []) {
    for (const name of reserved) this.claim(name);
  }

  copy(): NameRegister {
    return new NameRegister([...this.taken]);
  }

  has(name: string): boolean {
    return this.taken.has(name.toLowerCase());
  }

  /** The name, or the name with the first free number, within `longest` characters. */
  claim(wanted: string, longest = Infinity): string {
    for (let copy = 1; ; copy++) {
      const suffix = copy === 1 ? '' : ` (${copy})`;
      const name = wanted.slice(0, longest - suffix.length).replace(/[\ud800-\udbff]$|[\s']+$/, '') + suffix;
      if (this.has(name)) continue;
      this.taken.add(name.toLowerCase());
      return name;
    }
  }
}

/** Each column gets its own label, with as many parents in front as it takes to tell it from the others. */
export function nameColumns<Column extends Nameable>(
  columns: readonly Column[],
  register: NameRegister,
): Map<Column, string> {
  const names = new Map<Column, string>();
  const generations = [...groupBy(columns, ({ generation }) => generation)].sort(([a], [b]) => a - b);
  for (const [, peers] of generations) {
    const depths = new Map(peers.map((column) => [column, column.depth]));
    const nameOf = (column: Column): string => column.labels.slice(-(depths.get(column) ?? 1)).join(': ') || 'Value';
    for (let deepened = true; deepened;) {
      const clashing = [...groupBy(peers, (column) => nameOf(column).toLowerCase())].filter(
        ([name, same]) => same.length > 1 || register.has(name),
      );
      const deeper = clashing
        .flatMap(([, same]) => same)
        .filter((column) => (depths.get(column) ?? 1) < column.labels.length);
      for (const column of deeper) depths.set(column, (depths.get(column) ?? 1) + 1);
      deepened = deeper.length > 0;
    }
    for (const column of peers) names.set(column, register.claim(nameOf(column)));
  }
  return names;
}

/** Names that a person gave come first, and the others make way for them. So does one that `yields`. */
export function withGivenNames(
  items: readonly { name: string; given: string | null | undefined; yields?: boolean | undefined }[],
  longest?: number,
): string[] {
  const register = new NameRegister();
  const given = items.map((item) => (item.given && !item.yields ? register.claim(item.given, longest) : undefined));
  return items.map((item, at) => given[at] ?? register.claim(item.given ?? item.name, longest));
}
