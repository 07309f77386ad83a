/** Remarks that are stored with a page's reading, and looked for again. */

export const GAVE_ERROR = 'the site gave an error message and no data';
