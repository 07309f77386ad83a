/** Limits on one page. Past any of them the page is refused, and the other pages go on. */

export const MAX_PAGE_BYTES = 100 * 1024 * 1024;

/** Browsers stop nesting at 512. The parser's work grows with the square of the depth. */
export const MAX_NESTING_DEPTH = 1024;

/** Cells of all tables on a page, counted after spans are expanded. */
export const MAX_CELLS = 5_000_000;
