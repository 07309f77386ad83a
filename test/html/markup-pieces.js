/** Pieces of markup that a tokenizer treats in special ways. */

export const PIECES = [
  ...'table tr TD th caption colgroup col select option p pre b a li svg math title textarea style script SCRIPT xmp noscript template head body frameset plaintext foreignObject'
    .split(' ')
    .flatMap((name) => [`<${name}>`, `</${name}>`, `<${name} `, `</${name}`]),
  ...'< </ <! <? > /> / = " \' - -- ! <!-- --> --!> <![CDATA[ ]]> ] & &amp; &amp &notit; &#32; &#x0; &#13; &copy= x Y é İ 😀 class a=1 a="2" B=\'&lt;\''.split(
    ' ',
  ),
  ...[
    ' ',
    '\n',
    '\r\n',
    '\r',
    '\t',
    '\f',
    '\0',
    '<!DOCTYPE html>',
    '<!doctype HTML PUBLIC "-//W3C//DTD HTML 3.2//EN">',
  ],
];
