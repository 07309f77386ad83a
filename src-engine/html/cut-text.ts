/** Cuts a piece of text where a label may end or a value begin. Joined again, the parts are the same text. */

import { remembering } from '../base/remember.ts';

/** After a label's colon, though not that of a time or an address. */
const AT_COLON = /(?<=^[^:：]{0,100}(?:：|:(?= )|\p{L}:(?![/:\\])))/u;
const AT_BARS = /(?= (?:[|•·]|::)(?: |$))|(?<=(?:^| )(?:[|•·]|::))(?= )/;
/** A dash that stands between this text and an element. */
const AT_DASH = /(?<=^ [-–—])(?= )|(?= [-–—] $)/;
/** Longer text is prose, in which bars part nothing. */
const LONGEST_CUT = 400;
/** Before the second label of `H: 85 cm, W: 51 cm`. */
const AT_NEXT_LABEL = /(?<=\S[,;])(?= \p{Lu}[\p{L} .]{0,20}: )/u;
const LONGEST_PAIRS = 100;

function cutPairs(text: string): string[] {
  const pairs = text.length <= LONGEST_PAIRS && /^[^,;]*: /.test(text) ? text.split(AT_NEXT_LABEL) : [text];
  return pairs.flatMap((pair) => pair.split(AT_COLON));
}

const cutAtSigns = remembering((text): string[] => {
  if (text.length <= LONGEST_CUT)
    return text
      .split(AT_BARS)
      .flatMap((part) => part.split(AT_DASH))
      .flatMap(cutPairs);
  const [opening = ''] = text.slice(0, LONGEST_CUT).split(AT_COLON);
  return /[:：]$/.test(opening) ? [opening, text.slice(opening.length)] : [text];
});

export function cutText(text: string): readonly string[] {
  return /[:：|•·]|^ [-–—] | [-–—] $/.test(text) ? cutAtSigns(text) : [text];
}
