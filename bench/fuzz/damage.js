export const oneOf = (items, random) => items[random(items.length)];

/** Cuts, repeats and moves stretches of a text, and puts in some of the `pieces`, also in place of what is quoted. */
export function damage(whole, pieces, random) {
  let text = whole;
  for (let left = 1 + random(6); left > 0; left--) {
    const at = random(text.length + 1);
    const [before, after, length] = [text.slice(0, at), text.slice(at), 1 + random(40)];
    const elsewhere = text.slice(random(text.length + 1)).slice(0, length);
    text =
      before +
      oneOf(
        [
          () => after.slice(length),
          () => elsewhere + after,
          () => elsewhere.repeat(1 + random(200)) + after,
          () => oneOf(pieces, random) + after,
          () => oneOf(pieces, random) + after.slice(length),
          () => after.replace(/="[^"]*"/, () => `="${oneOf(pieces, random)}"`),
          () => after.replace(/>[^<]+</, () => `>${oneOf(pieces, random)}<`),
        ],
        random,
      )();
  }
  return text;
}
