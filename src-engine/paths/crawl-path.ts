/** An unfinished crawl is kept beside its project. */
export const crawlPathOf = (project: string): string => `${project}-crawl`;
