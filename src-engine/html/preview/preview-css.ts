/** A page's style sheets for its preview, which is narrower than a desktop screen and must show what that would. */

import type { CssNode, List } from 'css-tree';
import generate from 'css-tree/generator';
import type { PageSheet } from '../style/page-sheets.ts';
import { conditionOf, parseSheet } from '../style/sheet.ts';

/** The frame allows no request. Nothing that could make one is written either. */
const NAMES_A_FILE = /url|image-set|src|\\[0-9a-f]*\s?r/i;
/** A banner that stays in place would cover the values, and a page that waits for its scripts would show none. */
const IN_THE_WAY =
  /^(?:position:\s*(?:fixed|sticky)|opacity:\s*0\s*$|animation|transition|pointer-events|user-select)/i;
const LAST_WORD =
  'html,body{display:block!important;visibility:visible!important;height:auto!important;position:static!important}' +
  'html{overflow:auto!important}body{overflow:visible!important}[data-tisp-unseen]{display:none!important}';

function written(nodes: List<CssNode> | readonly CssNode[]): string {
  let css = '';
  for (const node of nodes) {
    if (node.type === 'Declaration') {
      const text = generate(node);
      if (!NAMES_A_FILE.test(text) && !IN_THE_WAY.test(text)) css += `${text};`;
    } else if (node.type === 'Rule') css += `${generate(node.prelude)}{${written(node.block.children)}}`;
    else if (node.type === 'Atrule' && node.name === 'layer') {
      const name = node.prelude ? generate(node.prelude) : '';
      css += node.block ? `@layer ${name}{${written(node.block.children)}}` : `@layer ${name};`;
    } else if (node.type === 'Atrule' && node.block && conditionOf(node)) css += written(node.block.children);
  }
  return css;
}

let latest = { key: '', css: LAST_WORD };

/** Sheets past `most` characters are left out. */
export function previewCss(sheets: readonly PageSheet[], most: number): string {
  const key = sheets.map(({ id }) => id).join();
  if (key === latest.key) return latest.css;
  let css = '';
  for (const { text } of sheets) {
    const own = written(parseSheet(text()));
    if (css.length + own.length <= most) css += own;
  }
  return (latest = { key, css: css + LAST_WORD }).css;
}
