/** Schema autocomplete and synonym finding, on the distinct schemas of `schemas/`. Each counts once: they are of one site. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, mean, share, tally, unique } from '../../dist/src-engine/base/collections.js';
import { AttributeStatistics } from '../../dist/src-engine/webtables/attribute-statistics.js';
import { attributeOf } from '../../dist/src-engine/webtables/terms.js';
import { count, printHeader, printRow } from '../measure.js';
import { foldOf, hashOf, readJsonLines, readLines } from './corpus.js';

const [TRIED_SCHEMAS, DEPTH] = [3000, 10];
const CONTEXTS = ['album', 'team', 'party', 'film', 'station'];

function loadSchemas(corpus) {
  const schemas = readJsonLines(corpus, 'schemas/schema_counts.jsonl').map(({ attrs }) =>
    unique(attrs.map(attributeOf).filter(Boolean)).sort(),
  );
  return [...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values()];
}

export function measureAutocomplete(corpus) {
  const schemas = groupBy(loadSchemas(corpus), (schema) => foldOf(schema.join()) === 0);
  const [known, unseen] = [schemas.get(false), schemas.get(true).filter(({ length }) => length > 1)];
  const statistics = new AttributeStatistics(known);
  const frequent = [...tally(known.flat())]
    .sort(([, a], [, b]) => b - a)
    .slice(0, DEPTH + 1)
    .map(([attribute]) => attribute);
  const tried = unseen.sort((a, b) => hashOf(`order${a}`) - hashOf(`order${b}`)).slice(0, TRIED_SCHEMAS);
  const recall = (suggest) =>
    mean(tried, (schema) => {
      const given = schema[hashOf(`given${schema}`) % schema.length];
      const suggested = suggest(given);
      return share(
        schema.filter((one) => one !== given),
        (one) => suggested.includes(one),
      );
    }).toFixed(3);
  printHeader(
    `Suggestions, for ${count(tried.length)} schemas that are not among the ${count(known.length)} counted`,
    `Recall at ${DEPTH}`,
  );
  printRow(
    'TISP',
    recall((given) => statistics.complete([given], DEPTH).map(({ attribute }) => attribute)),
  );
  printRow(
    'The most frequent attributes',
    recall((given) => frequent.filter((one) => one !== given).slice(0, DEPTH)),
  );
}

/** `synonym-pairs.tsv` says of each pair whether it is one of synonyms, and is model-judged. */
function judgedTopPairs(statistics) {
  const judged = new Map(
    readLines(import.meta.dirname, 'synonym-pairs.tsv')
      .map((line) => line.split('\t'))
      .map(([context, a, b, verdict]) => [[context, ...[a, b].sort()].join(), verdict]),
  );
  printHeader('Context', 'Schemas', 'Right', `The first ${DEPTH} pairs, the wrong ones struck out`);
  for (const context of CONTEXTS) {
    const pairs = statistics
      .synonyms([context], DEPTH)
      .map(({ a, b }) => ({ text: `${a} = ${b}`, verdict: judged.get([context, ...[a, b].sort()].join()) }));
    const written = pairs.map(
      ({ text, verdict }) => ({ yes: text, no: `~~${text}~~` })[verdict] ?? `${text} (not judged)`,
    );
    printRow(
      context,
      count(statistics.having([context]).length),
      pairs.filter(({ verdict }) => verdict === 'yes').length,
      written.join('; '),
    );
  }
}

/** A pair is found if either is among the first synonyms of the other, with the group's class as the context. */
function recallOfGroups(corpus, statistics) {
  const groups = JSON.parse(readFileSync(join(corpus, 'schemas/synonym_groups.json'), 'utf8'));
  const pairs = groups.flatMap((group) => {
    const headers = unique(Object.keys(group.headers).map(attributeOf)).filter(Boolean);
    return headers.flatMap((a, at) => headers.slice(at + 1).map((b) => ({ a, b, topic: group.class })));
  });
  const lists = new Map();
  const synonymsOf = (of, topic) => {
    const context = of !== topic && statistics.having([of, topic]).length > 0 ? [topic] : [];
    const key = [of, ...context].join('\n');
    if (!lists.has(key))
      lists.set(
        key,
        statistics.synonyms(context, DEPTH, of).map(({ b }) => b),
      );
    return lists.get(key);
  };
  const inUse = pairs.filter(({ a, b }) => [a, b].every((one) => statistics.having([one]).length > 1));
  const found = inUse.filter(({ a, b, topic }) => synonymsOf(a, topic).includes(b) || synonymsOf(b, topic).includes(a));
  const together = inUse.filter(({ a, b }) => statistics.having([a, b]).length > 0);
  console.log(
    `\nT2D's ${groups.length} groups make ${pairs.length} pairs. ${inUse.length} have both names in several schemas, ` +
      `and ${together.length} of those share a schema. Found: ${found.length}, a recall of ${(found.length / inUse.length).toFixed(3)} ` +
      `(${(found.length / pairs.length).toFixed(3)} of all pairs).`,
  );
}

export function measureSynonyms(corpus) {
  const statistics = new AttributeStatistics(loadSchemas(corpus));
  judgedTopPairs(statistics);
  recallOfGroups(corpus, statistics);
}
