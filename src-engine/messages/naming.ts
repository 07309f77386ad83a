const NAMES_IN_WARNING = 5;

/** A warning that ends in the names, or none if there are no names. */
export function naming(names: readonly string[], opening: (count: number) => string): string[] {
  const more = names.length - NAMES_IN_WARNING;
  const listed =
    names.slice(0, NAMES_IN_WARNING).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '');
  return names.length > 0 ? [`${opening(names.length)}: ${listed}.`] : [];
}
