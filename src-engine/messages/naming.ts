const NAMES_IN_WARNING = 5;

/** A warning that ends in the names, or none if there are no names. */
export function naming(
  names: readonly string[],
  opening: (count: number) => string,
  most = NAMES_IN_WARNING,
): string[] {
  const more = names.length - most;
  const listed = names.slice(0, most).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '');
  return names.length > 0 ? [`${opening(names.length)}: ${listed}.`] : [];
}
