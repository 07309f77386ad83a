/** An unfinished crawl or import is kept beside its project. */

export const crawlPathOf = (project: string): string => `${project}-crawl`;
export const journalPathOf = (project: string): string => `${project}-import`;
