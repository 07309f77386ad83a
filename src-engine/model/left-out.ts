/** Text that looks like data, and that no column in sight has for want of a label. */

/** All such text of one page that is in one place. */
export interface LeftOut {
  /** The hidden column that keeps it, by its id and its label. With none, only the saved page has it. */
  column?: { id: string; name: string } | undefined;
  characters: number;
  /** The opening of its longest passage. */
  quote: string;
}
