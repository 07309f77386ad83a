import { isBulleted } from '../../html/fold-text.ts';
import type { Cell } from '../grid.ts';
import { isEmphasised } from '../cell-looks.ts';
import { labelOf } from './field.ts';

/** Follows the section rows and bulleted sub-labels of a table, and gives each label the labels that it stands under. */
export class Sections {
  private open: Cell[] = [];
  private justOpened = false;
  /** The last label without a bullet, which those with one belong to. */
  private parent: string | undefined;
  private bulletedSection = false;

  get path(): string[] {
    return this.open.map(labelOf);
  }

  /** A section directly under one of another style is inside it. Otherwise it takes the place of its like. */
  enter(cell: Cell): void {
    const like = this.open.findIndex((section) => section.style === cell.style);
    const above = this.open.at(-1);
    const inside = this.justOpened && above !== undefined && isEmphasised(above);
    this.open = [...this.open.slice(0, like >= 0 ? like : inside ? undefined : -1), cell];
    this.justOpened = true;
    this.parent = undefined;
    this.bulletedSection = false;
  }

  /** Notes that the section has had its first content. */
  settle(): void {
    this.justOpened = false;
  }

  labelsFor(cells: readonly Cell[]): { labels: string[]; subField: boolean } {
    const own = cells.map(labelOf);
    const bulleted = isBulleted(cells[0]?.text ?? '');
    if (this.justOpened) this.bulletedSection = bulleted;
    else if (this.bulletedSection && !bulleted) {
      // A section whose labels have bullets ends where they do.
      this.open = this.open.slice(0, -1);
      this.bulletedSection = false;
    }
    this.settle();
    if (!bulleted) this.parent = own.at(-1);
    const parent = bulleted && this.parent !== undefined ? [this.parent] : [];
    return { labels: [...this.path, ...parent, ...own], subField: parent.length > 0 || this.bulletedSection };
  }
}
