/** Limits on one page or file. Past any of them it is refused, and the others go on. */

export const MAX_PAGE_BYTES = 100 * 1024 * 1024;

/** A style sheet or a frame that is larger is passed over, as if it had not been saved. */
export const MAX_PART_BYTES = 16 * 1024 * 1024;

/** Browsers stop nesting at 512. The parser's work grows with the square of the depth. */
export const MAX_NESTING_DEPTH = 1024;

/** A table of 200,000 rows and a dozen columns has 2,600,000. */
export const MAX_ELEMENTS = 3_000_000;

/** Cells of all tables on a page, counted after spans are expanded. */
export const MAX_CELLS = 5_000_000;

/** Comparisons with a part of a selector: for each element, and more for the page. Real pages need under 100,000 in all. */
export const MAX_STYLE_STEPS = { each: 200, plus: 10_000_000 };

/** Archives and compression, one inside another. A crawl in a WACZ file in a `.tar.gz` is four deep. */
export const MAX_ARCHIVE_DEPTH = 4;

/** A file may unpack to this many times its size, and this many bytes more. Pages that are much alike reach 100. */
export const MAX_EXPANSION = { times: 500, plus: 256 * 1024 * 1024 };

/** Of an imported CSV or xlsx file: its size, what a workbook may unpack to and how many cells it may span, and a table's columns. */
export const MAX_TABLE = { bytes: 100 * 1024 * 1024, unpacked: 1024 * 1024 * 1024, cells: 40_000_000, columns: 2000 };
