/** Which forms may be submitted, and what their inputs are. test/window/submissions.test.ts compares addresses with a browser's. */

import { join } from 'node:path';
import { Piscina } from 'piscina';
import { describe, expect, test } from 'vitest';
import { submissionUrl } from '../../src-engine/forms/form.ts';
import { nextLink } from '../../src-engine/forms/next-page.ts';
import { nextByButton, readForms } from '../../src-engine/forms/read-forms.ts';
import { ROOT } from '../harness.ts';

const pageOf = (html) => ({ bytes: Buffer.from(html), url: 'http://boats.test/find', charset: 'utf-8' });
const formOf = (html) => readForms(pageOf(html))[0];
const search = (inputs, attributes = '') =>
  `<form ${attributes}><input name="q">${inputs}<button>Search</button></form>`;

test.each([
  [
    'login',
    'password',
    '<form method="post"><input name="user"><input type="password" name="p"><button>Log in</button></form>',
  ],
  [
    'sign-up',
    'password',
    '<form><input name="user"><input type="password"><input type="password"><button>Join</button></form>',
  ],
  [
    'sign-up',
    'personal details',
    '<form action="/newsletter"><input type="email" name="to"><button>Subscribe</button></form>',
  ],
  [
    'contact',
    'no search form',
    '<form action="/contact"><input name="topic"><textarea name="text"></textarea><button>Send</button></form>',
  ],
  [
    'order',
    'no search form',
    '<form action="/cart/add"><input name="qty" value="1"><button>Add to cart</button></form>',
  ],
  ['search', 'POST', search('', 'method="PoSt"')],
  ['search', 'POST', '<form><input name="q"><button formmethod="post">Search</button></form>'],
  ['search', 'another site', search('', 'action="http://boats.test:81/search"')],
  ['search', 'only a script', search('', 'action="javascript:search()"')],
])('a %s form is passed over for: %s', (kind, reason, html) => {
  expect(formOf(html)).toMatchObject({ kind, refusal: expect.stringContaining(reason) });
});

test.each([
  ['personal details ("Date of birth")', search('<label>Date of birth <input name="d"></label>')],
  ['personal details', search('<input name="lastName">')],
  ['personal details', search('<input name="x" autocomplete="cc-number">')],
  [
    'changes something',
    '<form action="/poll"><input type="radio" name="a" value="1"><input type="radio" name="a" value="2"><button>Vote</button></form>',
  ],
])('a form is passed over for %s', (reason, html) => expect(formOf(html).refusal).toContain(reason));

test.each([
  search('<label>Phone model <input name="model"></label><label>Name <input name="name"></label>'),
  '<form action="/list"><select name="kind"><option value="">All<option>Yawl</select><input type="submit" value="Go"></form>',
])('%s may be submitted', (html) => expect(formOf(html).refusal).toBeNull());

describe('inputs', () => {
  test('have their labels and options', () => {
    const { inputs } = formOf(`<form><table>
      <tr><td>Home port:</td><td><input name="a" value="Type here" list="l"><datalist id="l"><option>Oban</datalist></td></tr>
      <tr><td>Rig</td><td><select name="b"><option value="0">-- Any rig --<option value="g" selected>Gaff<option disabled>Lug</select></td></tr>
      <tr><td>Hull</td><td><input type="checkbox" name="c" value="1"> Oak <input type="checkbox" name="c" value="2"> Elm</td></tr>
      <tr><td><select name="fleetName"><option>Skerry<option>All Saints</select></td></tr></table></form>`);
    expect(
      inputs.map(({ label, options, open, rest }) => [label, options.map(({ shown }) => shown), open, rest.values]),
    ).toEqual([
      ['Home port', ['Oban'], true, ['']],
      ['Rig', ['Gaff'], true, ['0']],
      ['Hull', ['Oak', 'Elm'], true, []],
      ['Fleet name', ['Skerry', 'All Saints'], false, ['Skerry']],
    ]);
  });

  test('take a value as text, whatever it holds', () => {
    const url = submissionUrl(formOf(search('')), new Map([[0, { shown: '', values: ['a&b=c#d\n/..'] }]]));
    expect(url).toBe('http://boats.test/find?q=a%26b%3Dc%23d%0D%0A%2F..');
  });
});

describe('the next page', () => {
  const at = (text) => text && `http://boats.test/${text}`;
  const anchors = (...texts) => texts.map((text) => ({ url: at(text), text, rel: '', marks: [] }));

  test.each([
    ['Next page »', anchors('1', '3', '»', 'Next page »')],
    ['3', anchors('1', '3', '4', '»')],
    ['›', anchors('‹', '»', '›')],
    [undefined, anchors('1', 'Next door', 'Previous')],
  ])('is %s', (wanted, all) => expect(nextLink(all, 2, at('find'))).toBe(at(wanted)));

  test('may be behind a button of the form', () => {
    const html =
      '<form><input name="q" value="oak"><input type="hidden" name="top" value="10"><button>Search</button><input type="submit" name=">" value="Next"></form>';
    expect(nextByButton(pageOf(html), 'http://boats.test/find')).toBe('http://boats.test/find?q=oak&top=10&%3E=Next');
  });
});

test('a thread lets go of each page whose "Next" button it has read', async () => {
  const threads = new Piscina({
    filename: join(ROOT, 'dist/src-engine/pool/tasks.js'),
    maxThreads: 1,
    resourceLimits: { maxOldGenerationSizeMb: 160 },
  });
  const bytes = Buffer.from('<form action="/find"><input type="submit" name="go" value="Next"></form>');
  const task = { bytes, url: 'http://boats.test/find', charset: null, action: 'http://boats.test/find' };
  for (let page = 0; page < 250; page++)
    expect((await threads.run(task, { name: 'outline' })).next).toBe('http://boats.test/find?go=Next');
  await threads.destroy();
});
