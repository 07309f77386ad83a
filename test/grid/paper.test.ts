/** The figures of Tao and Embley's paper, on pages of the same structure, with the paper's numbers. */

import { describe, expect, test } from 'vitest';
import { allGrids } from '../../src-engine/grid/grid.ts';
import { matchedShares } from '../../src-engine/grid/learn/matched-shares.ts';
import { markLabels } from '../../src-engine/grid/learn/label-marks.ts';
import { bestTemplate, templateMatch } from '../../src-engine/grid/learn/pattern-templates.ts';
import { INITIAL_THRESHOLDS } from '../../src-engine/model/model.ts';
import { groupSiblingTables } from '../../src-engine/grid/siblings/sibling-tables.ts';
import {
  matchedCells,
  matchPercentage,
  simpleTreeMatch,
  tableTree,
  treeSize,
} from '../../src-engine/grid/siblings/simple-tree-match.ts';
import { stableMarriage } from '../../src-engine/base/stable-marriage.ts';
import { adjustThreshold, classifyMatch } from '../../src-engine/grid/siblings/thresholds.ts';
import { engine, factsOf, folder, pageOf, pairsOf, projectOf, table } from '../harness.ts';

const links = (...names) => table(names.map((name) => `<a href="/${name}">${name}</a>`).join('|'));
const rows = (...pairs) =>
  `<table>${pairs
    .filter(Boolean)
    .map(([label, value]) => `<tr><td>${label}</td><td>${value}</td></tr>`)
    .join('')}</table>`;

const MODELS_1 = table(
  'Gene Model | Status | Nucleotides (coding/transcript) | Protein | Amino Acids',
  'F18H3.5a | confirmed by cDNA(s) | 1029/3051 bp | WP:CE18608 | 342 aa',
  'F18H3.5b | partially confirmed by cDNA(s) | 1221/1704 bp | WP:CE28918 | 406 aa',
);
const MODELS_3 = table(
  'Gene Model | Status | Nucleotides (coding/transcript) | Protein | Swissprot | Amino Acids',
  'F47G6.1 | confirmed by cDNA(s) | 1773/7391 bp | WP:CE26812 | DTN1 CAEEL | 590 aa',
);

function genePage({ name, sequence, id, models, description, otherSequence, position, phenotype }) {
  const ids = table(
    'CGC name | Sequence name | Other name(s) | WB Gene ID | Version',
    `${name} | ${sequence} | ${name} alias | ${id} | 1`,
  );
  const identification = rows(
    ['IDs:', ids],
    description && ['Concise Description:', description],
    ['NCBI KOGs*:', `the family of ${name}`],
    ['Species:', '<i>Caenorhabditis elegans</i>'],
    otherSequence && ['Other sequence(s):', otherSequence],
    ['Gene model(s):', models],
    ['Putative ortholog(s):', `a relative of ${name}`],
  );
  const location = rows(['Genetic Position:', position], ['Genomic Position:', `near ${sequence}`]);
  const effects = rows(['Mutant Phenotype:', phenotype], ['RNAi Phenotype(s):', `${phenotype} again`]);
  return [
    links('Home', 'Genome', 'Markers'),
    links('Gene Summary', 'Locus Summary'),
    `<h2>Gene Summary for ${name}</h2>`,
    links('Identification', 'Location', 'Function'),
    rows(['Identification', identification], ['Location', location], ['Function', effects]),
  ].join('');
}

const CDK = {
  name: 'cdk-4',
  sequence: 'F18H3.5',
  id: 'WBGene00000406',
  models: MODELS_1,
  otherSequence: 'AF083878',
  position: 'X:12.69',
  phenotype: 'stops early',
};
const FIGURE_1 = genePage(CDK);
const FIGURE_3 = genePage({
  name: 'dyb-1',
  sequence: 'F47G6.1',
  id: 'WBGene00001115',
  models: MODELS_3,
  description: 'Like a gene of mammals',
  position: 'I:-15.38',
  phenotype: 'bends',
});

const gridOf = (html) => pageOf(html).grids[0];
const tenth = (number) => Math.round(number * 10) / 10;

describe('Figures 1 and 3', () => {
  test('a page comes apart into nine tables, each with its path', () => {
    const grids = allGrids(pageOf(FIGURE_1).grids);
    expect(grids).toHaveLength(9);
    expect(grids[6].path).toBe('/html/body/table[4]/tbody[1]/tr[1]/td[2]/table[1]/tbody[1]/tr[5]/td[2]/table[1]');
  });

  test('every table is paired with its own sibling; the menus match exactly and the others as siblings', () => {
    const pages = [FIGURE_1, FIGURE_3].map((html, page) =>
      allGrids(pageOf(html).grids).map((grid) => ({ page, grid })),
    );
    const { groups, thresholds } = groupSiblingTables(pages, INITIAL_THRESHOLDS);
    expect(
      groups.map(({ members }) =>
        members.map((member) => pages[member.page].findIndex(({ grid }) => grid === member.grid)),
      ),
    ).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8].map((index) => [index, index]));
    expect(groups.map(({ percentages }) => classifyMatch(percentages[0], thresholds))).toEqual([
      ...Array(3).fill('exact'),
      ...Array(6).fill('sibling'),
    ]);
  });

  test('342 aa is Identification.Gene model(s).Amino Acids, record 1', async () => {
    const facts = await factsOf([FIGURE_1, FIGURE_3]);
    expect(facts).toContain('Identification > Gene model(s) > Amino Acids [1] = 342 aa');
    expect(facts).toContain('Identification > Gene model(s) > Amino Acids [2] = 406 aa');
    expect(facts).toContain('Identification > Gene model(s) > Status [1] = confirmed by cDNA(s)');
    expect(facts).toContain('Identification > IDs > Version = 1');
    expect(facts).toContain('Identification > Species = Caenorhabditis elegans');
    expect(facts).toContain('Location > Genetic Position = X:12.69');
    expect(facts.filter((fact) => !fact.endsWith('= Gene Summary for cdk-4'))).toHaveLength(5 + 4 + 10 + 2 + 2);
  });

  test('the second page keeps its own labels, and the menus give nothing', async () => {
    const pairs = (await pairsOf([FIGURE_1, FIGURE_3])).filter(({ page }) => page === '2.html');
    expect(pairs.find(({ value }) => value === 'DTN1 CAEEL')).toMatchObject({
      dataset: 'Gene model(s)',
      label: ['Identification', 'Gene model(s)', 'Swissprot'],
      row: ['1'],
    });
    expect(pairs.find(({ value }) => value === '590 aa').label.at(-1)).toBe('Amino Acids');
    const tabled = pairs.filter(({ value }) => value !== 'Gene Summary for dyb-1');
    expect(new Set(tabled.map(({ label }) => label[0]))).toEqual(new Set(['Identification', 'Location', 'Function']));
  });
});

describe('Figure 4', () => {
  const [first, second] = [MODELS_1, MODELS_3].map(gridOf);

  test('the match score is 19 of 27 nodes, or 70.4%', () => {
    const [a, b] = [first, second].map(tableTree);
    expect([simpleTreeMatch(a, b), treeSize(b), tenth(matchPercentage(a, b))]).toEqual([19, 27, 70.4]);
  });

  test('the mapping matches the five labels and one value', () => {
    const matched = matchedCells(tableTree(first), tableTree(second));
    expect(matched.map(([own, other]) => `${own.row}.${own.column} ${other.row}.${other.column}`)).toEqual([
      ...['0.0 0.0', '0.1 0.1', '0.2 0.2', '0.3 0.3', '0.4 0.5'],
      expect.stringMatching(/^[12]\.1 1\.1$/),
    ]);
  });

  test('the templates match 93.3%, 53.3% and 80%, and the first is chosen', () => {
    const marks = markLabels([first.rows, second.rows]);
    expect([1, 2, 3].map((template) => tenth(templateMatch(first.rows, template, marks)))).toEqual([93.3, 53.3, 80]);
    expect(bestTemplate(first.rows, [1, 2, 3], marks)).toBe(1);
  });
});

describe('Figures 6 and 9', () => {
  const notationOf = async (project) =>
    (await engine.run('patterns', { project })).patterns.find(({ name }) => name === 'Gene model(s)').notation;

  test('the pattern has five labels, and gains Swissprot as an optional one', async () => {
    const sibling = genePage({
      ...CDK,
      name: 'abc-9',
      sequence: 'Z9',
      id: 'WBGene9',
      models: MODELS_1.replace(/\d+/g, '7$&'),
      position: 'II:1',
      phenotype: 'rolls',
    });
    const project = await projectOf([FIGURE_1, sibling]);
    expect(await notationOf(project)).toBe(
      `<table>
<tr><td>Gene Model <td>Status <td>Nucleotides (coding/transcript) <td>Protein <td>Amino Acids
(<tr><td>V[Gene Model] <td>V[Status] <td>V[Nucleotides (coding/transcript)] <td>V[Protein] <td>V[Amino Acids])+`,
    );
    await engine.run('add', { project, sources: [folder({ 'dyb-1.html': FIGURE_3 })] });
    expect(await engine.run('adjustments', { project })).toContainEqual(
      expect.objectContaining({ kind: 'label-added', label: 'Swissprot', pages: 1 }),
    );
    await engine.run('approve', { project, ids: 'all' });
    expect(await notationOf(project)).toBe(
      `<table>
<tr><td>Gene Model <td>Status <td>Nucleotides (coding/transcript) <td>Protein (<td>Swissprot)? <td>Amino Acids
(<tr><td>V[Gene Model] <td>V[Status] <td>V[Nucleotides (coding/transcript)] <td>V[Protein] (<td>V[Swissprot])? <td>V[Amino Acids])+`,
    );
  });
});

describe('Figures 7 and 8', () => {
  const exons = (...v) =>
    table(
      `Location | ${v[0]} | Strand | ${v[1]}`,
      `Sequence Length | ${v[2]} | Total Exon Length | ${v[3]}`,
      `Number of Exons | ${v[4]} | Number of SNPs | ${v[5]}`,
      `Max Exon Length | ${v[6]} | Min Exon Length | ${v[7]}`,
    );
  const SITE = [exons('chr8', '+', 5095, 2161, 4, 0, 1044, 93), exons('chr2', '-', 7310, 1800, 6, 12, 600, 71)];
  const templateOf = async (pages) =>
    (await engine.run('patterns', { project: await projectOf(pages) })).patterns.map(({ template }) => template);

  test('no single template reaches 80%: they match 50%, 75% and 68.8%', () => {
    const tables = SITE.map((html) => gridOf(html).rows);
    const marks = markLabels(tables);
    expect([1, 2, 3].map((template) => tenth(templateMatch(tables[0], template, marks)))).toEqual([50, 75, 68.8]);
  });

  test('example 2: template 2 beside itself reads it', async () => {
    expect(await templateOf(SITE)).toEqual(['2 | 2']);
    expect((await factsOf(SITE)).slice(0, 4)).toEqual([
      'Location = chr8',
      'Strand = +',
      'Sequence Length = 5095',
      'Total Exon Length = 2161',
    ]);
  });

  test('example 1: template 2 above template 1', async () => {
    const site = [1, 2].map((n) =>
      table(
        `Gene | 2>g-${n}`,
        `Strain | 2>s-${n}`,
        'Exon | Start | End',
        `e${n} | ${n}0 | ${n}5`,
        `f${n} | ${n}6 | ${n}9`,
      ),
    );
    expect(await templateOf(site)).toEqual(['2 + 1']);
    expect(await factsOf(site)).toEqual([
      'Gene = g-1',
      'Strain = s-1',
      'Exon [1] = e1',
      'Start [1] = 10',
      'End [1] = 15',
      'Exon [2] = f1',
      'Start [2] = 16',
      'End [2] = 19',
    ]);
  });
});

describe('section 2', () => {
  test('pairing is stable: a suitor that loses its first choice takes its second', () => {
    const proposals = [
      ['a', 'x', 5],
      ['a', 'y', 4],
      ['b', 'x', 9],
      ['b', 'y', 8],
      ['c', 'x', 1],
    ].map(([suitor, partner, score]) => ({ suitor, partner, score }));
    expect(
      stableMarriage(proposals)
        .map(({ suitor, partner }) => suitor + partner)
        .sort(),
    ).toEqual(['ay', 'bx']);
  });

  test('the thresholds start at 90, 20 and 80, and move to the gaps seen', () => {
    expect([95, 70.4, 12].map((percentage) => classifyMatch(percentage, INITIAL_THRESHOLDS))).toEqual([
      'exact',
      'sibling',
      'false',
    ]);
    expect(adjustThreshold(INITIAL_THRESHOLDS, 'exact', [84, 87, 89, 91, 92, 100, 100]).exact).toBe(95.5);
    expect(adjustThreshold(INITIAL_THRESHOLDS, 'sibling', [12, 15, 19, 22, 60, 70]).sibling).toBe(28.5);
    expect(adjustThreshold(INITIAL_THRESHOLDS, 'template', [50, 60, 78, 81, 85, 88, 95]).template).toBe(74);
    expect(adjustThreshold(INITIAL_THRESHOLDS, 'exact', [60, 100])).toEqual(INITIAL_THRESHOLDS);
  });

  test('a table with no partner is saved, and paired with a later page', () => {
    const [common, rare] = [
      (n) => table(`Gene | g${n}`, `Strain | s${n}`),
      (n) => table('Allele | Effect', `a${n} | e${n}`),
    ];
    const pages = [common(1) + rare(1), common(2), rare(3) + common(3)].map((html, page) =>
      pageOf(html).grids.map((grid) => ({ page, grid })),
    );
    expect(
      groupSiblingTables(pages, INITIAL_THRESHOLDS).groups.map(({ members }) => members.map(({ page }) => page)),
    ).toEqual([
      [0, 1, 2],
      [0, 2],
    ]);
  });

  test('a number that recurs in another row is not matched, and a label that has moved is', () => {
    const [a, b] = [table('Exons | 4', 'Introns | 3', 'SNPs | 9'), table('SNPs | 3', 'Exons | 9', 'Introns | 2')].map(
      gridOf,
    );
    const shares = matchedShares([a.rows, b.rows]);
    expect(a.rows.map(({ cells }) => cells.map((cell) => shares.get(cell)))).toEqual(Array(3).fill([1, 0]));
  });

  test('empty cells are not matches', () => {
    const [a, b] = [table('Gene | | |', 'Strain | | |'), table('Locus | | |', 'Allele | | |')].map((html) =>
      tableTree(gridOf(html)),
    );
    expect(treeSize(a) - simpleTreeMatch(a, b)).toBe(2);
    const sparse = [1, 2].map((n) => gridOf(table('Allele | Effect | Note', `a${n} | |`, `b${n} | |`)).rows);
    expect(templateMatch(sparse[0], 1, markLabels(sparse))).toBe(100);
  });
});
