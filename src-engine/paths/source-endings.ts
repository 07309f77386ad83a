/** The endings of the files that TISP reads, for dialogs to offer and for exports never to replace. */
export const SOURCE_ENDINGS = 'html htm xhtml mhtml mht webarchive zip tar tgz gz warc wacz har'.split(' ');

export const SOURCE_ENDING = new RegExp(`(\\.(${SOURCE_ENDINGS.join('|')}))+$`, 'i');

/** Of the files that are imported as datasets. */
export const TABLE_ENDINGS = ['csv', 'tsv', 'txt', 'xlsx'];
