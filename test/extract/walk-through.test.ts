import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { factsOf, ROOT } from '../harness.ts';

test('the page that the architecture follows gives the pairs that it says', async () => {
  const manual = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8');
  const [, page] = /```html\n([^`]*)```/.exec(manual);
  const values = /Tern|£4,200|Quay Yard|6\.1 m|Sloop/g;
  const sibling = (...own) => {
    const first = [...new Set(page.match(values))];
    return page.replace(values, (value) => own[first.indexOf(value)]);
  };
  const pages = [
    page,
    sibling('Skua', '£9,900', 'Holm Boats', '8.4 m', 'Ketch'),
    sibling('Petrel', '£750', 'Ness Works', '3.9 m', 'Lug'),
  ];
  const promised = [...manual.matchAll(/`(\w+ = [^`]+)`/g)].map(([, pair]) => pair);
  expect(promised).toHaveLength(5);
  expect(await factsOf(pages)).toEqual(promised);
});
