/** With an ellipsis, and no longer than `length`. */
export const clipped = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
