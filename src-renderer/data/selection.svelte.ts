/** The selected cells of a grid, and how keys move them. The header is row -1. */

export interface Place {
  row: number;
  column: number;
}

export interface Range {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

export const HEADER = -1;

export class Selection {
  private wantedAnchor = $state.raw<Place>({ row: 0, column: 0 });
  private wantedFocus = $state.raw<Place>({ row: 0, column: 0 });

  /** The size is read each time, so the selection stays inside a grid that shrinks. */
  constructor(private readonly size: () => { rows: number; columns: number }) {}

  /** The cell that moves. */
  readonly focus = $derived(this.clamp(this.wantedFocus));
  /** The cell whose page is shown. */
  readonly anchor = $derived(this.clamp(this.wantedAnchor));
  readonly range: Range = $derived({
    top: Math.min(this.anchor.row, this.focus.row),
    bottom: Math.max(this.anchor.row, this.focus.row),
    left: Math.min(this.anchor.column, this.focus.column),
    right: Math.max(this.anchor.column, this.focus.column),
  });

  has(row: number, column: number): boolean {
    const { top, bottom, left, right } = this.range;
    return row >= top && row <= bottom && column >= left && column <= right;
  }

  go(place: Place, extend = false): void {
    this.wantedFocus = place;
    if (!extend) this.wantedAnchor = place;
  }

  span(anchor: Place, focus: Place): void {
    [this.wantedAnchor, this.wantedFocus] = [anchor, focus];
  }

  /** Says whether the key is one that moves. */
  press({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent, pageRows: number): boolean {
    const { row, column } = this.focus;
    const far = ctrlKey || metaKey;
    const moves: Record<string, Partial<Place>> = {
      ArrowUp: { row: far ? 0 : row - 1 },
      ArrowDown: { row: far ? Infinity : row + 1 },
      ArrowLeft: { column: far ? 0 : column - 1 },
      ArrowRight: { column: far ? Infinity : column + 1 },
      PageUp: { row: Math.max(0, row - pageRows) },
      PageDown: { row: row + pageRows },
      Home: { column: 0, row: far ? 0 : row },
      End: { column: Infinity, row: far ? Infinity : row },
    };
    if (moves[key]) this.go(this.clamp({ row, column, ...moves[key] }), shiftKey);
    return key in moves;
  }

  private clamp({ row, column }: Place): Place {
    const { rows, columns } = this.size();
    return { row: Math.max(HEADER, Math.min(rows - 1, row)), column: Math.max(0, Math.min(columns - 1, column)) };
  }
}
