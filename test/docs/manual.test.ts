/** The tutorial and the how-to pages are run as they are written, and every link of the manual leads somewhere. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { boatyard } from '../../bench/surfacing/designs.js';
import { startSite } from '../../bench/surfacing/form-site.js';
import { CLI, folder, ROOT } from '../harness.ts';
import { boatList, northYard, numbers } from '../sites/boatyards.ts';

const docs = readdirSync(join(ROOT, 'docs'), { recursive: true }).flatMap((name) =>
  name.endsWith('.md') ? `docs/${name}` : [],
);
const PAGES = ['README.md', 'CHANGELOG.md', ...docs];
const read = (page) => readFileSync(join(ROOT, page), 'utf8');

const bin = folder({ tisp: `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` });
chmodSync(join(bin, 'tisp'), 0o755);

const jobs = (label) =>
  northYard(numbers(0, 4), (_, n) => ({ [label]: n === 2 ? 'Capgemini' : `Firm ${n}`, City: `Town ${n}` }));
const renamed = (pages) =>
  Object.fromEntries(Object.entries(pages).map(([name, html]) => [name.replace('boat-', 'page_'), html]));

/** Pages of our own stand in for other people's sites. Each gives the command to run in place of one that would fetch them. */
const STAND_INS = {
  'docs/how-to/many-sites.md'(place) {
    for (const [site, label] of Object.entries({ careerbuilder: 'Company', dice: 'Employer', naukri: 'Name' }))
      folder(renamed(jobs(label)), join(place, site));
  },
  'docs/how-to/listing-and-details.md'(place) {
    folder({ ...boatList(numbers(0, 8)), ...northYard(numbers(0, 8)) }, join(place, 'mirror'));
    return (command) => (command.startsWith('wget') ? 'true' : command);
  },
  async 'docs/how-to/search-form.md'() {
    const site = await startSite(boatyard(40));
    onTestFinished(site.close);
    return (command) => command.replace(/https:\S+/, `${site.url} --yes --delay 0`);
  },
};

/** A `console` block has commands after `$`, each with lines of its output. A `csv` block is a file. */
function stepsOf(page) {
  return [...read(page).matchAll(/^```(\w+) ?(\S*)\n(.*?)^```/gms)].flatMap(([, language, file, content]) => {
    if (language === 'csv') return { file, content };
    if (language === 'sh')
      return content
        .trim()
        .split(/(?<!\\)\n/)
        .map((command) => ({ command, shown: [] }));
    const runs = language === 'console' ? content.split(/^\$ /m).slice(1) : [];
    return runs.map((run) => run.trim().split('\n')).map(([command, ...shown]) => ({ command, shown }));
  });
}

async function run(command, cwd) {
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, TISP_HOME: join(cwd, 'home') };
  const child = spawn('sh', ['-c', `exec 2>&1; ${command}`], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return {
    status,
    lines: output
      .trimEnd()
      .split('\n')
      .map((line) => line.trimEnd()),
  };
}

test.each(PAGES.filter((page) => /tutorial|how-to/.test(page)))('%s', async (page) => {
  const [place, steps] = [folder({}), stepsOf(page)];
  symlinkSync(join(ROOT, 'resources'), join(place, 'resources'));
  const offline = (await STAND_INS[page]?.(place)) ?? ((command) => command);
  expect(steps).not.toEqual([]);
  for (const [at, { file, content, command, shown }] of steps.entries()) {
    if (file) writeFileSync(join(place, file), content);
    if (file || command === 'echo $?') continue;
    const { status, lines } = await run(offline(command), place);
    const expected = steps[at + 1]?.command === 'echo $?' ? Number(steps[at + 1].shown[0]) : 0;
    expect(status, `${command}\n${lines.join('\n')}`).toBe(expected);
    // A last line of dots stands for the rest.
    if (shown.at(-1) === '…') lines.splice(shown.length - 1, Infinity, '…');
    if (shown.length > 0) expect(lines, command).toEqual(shown);
  }
});

test.each(PAGES)('the links of %s', (page) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && ![...read(target).matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading) === anchor);
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README leads to every page', () => {
  expect(docs.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});
