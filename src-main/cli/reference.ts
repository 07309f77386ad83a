/** The command reference, from the program's own help. `npm run docs` writes it to docs/reference/commands.md. */

import type { Command } from 'commander';
import { buildProgram } from './program.ts';

const HELP_WIDTH = 110;

const PREAMBLE = `# Commands

Generated from the help texts by \`npm run docs\`.

Data goes to standard output; progress and warnings go to standard error. With neither \`-o\` nor \`--format\`, \`extract\`
and \`export\` show a preview of each dataset.

| Exit status | Meaning |
| --- | --- |
| 0 | There is a result, even if some pages were skipped or held no tables |
| 1 | The work failed, no page could be read, or none fits the patterns file |
| 2 | Wrong usage |
| 3 | Stopped by \`--strict\` |
| 130 | Stopped by Ctrl-C; nothing was changed, and a crawl can be resumed |

| \`--json\` of | Prints |
| --- | --- |
| \`extract\`, \`add\`, \`export\` | \`{reasons: [{kind, message, dataset, column, pages}]}\`, and with \`--columns\` the \`sites\` of \`gather\` |
| \`gather\` | \`[{site, dataset, rows, columns: [{column, from, because, filled, offers}]}]\` |
| \`status\` | \`{pages, version, automatic, pending, waiting, snapshots, datasets, attention, skipped}\` |
| \`patterns\` | \`{version, thresholds, patterns, setAside}\` |
| \`history\` | \`[{version, at, by, summary}]\` |
| \`adjustments\` | \`[{id, kind, status, label, pages, summary, example, proposedAt, decidedAt, decidedBy, version}]\` |
| \`check\` | \`[{id, kind, title, dataset, column, count, evidence: [{text, page, row}], remedy: {label, command, input}, dismissed}]\` |
| \`surface\` | \`{records, submissions, resultPages, cap, requests, inputs: [{label, role}], templates, missed, stopped, imported, repeats, version, pending, warnings}\` |
| \`tables\` | \`{tables: [{id, title, context, kind, hidden, headerRows, source, confidence, pages, page, dataset, subject, columns}], setAside}\` |
| \`library\` | \`{projects: [{path, state, datasets, rows, indexedAt}], schemas, attributes}\`; \`matches\` gives \`{matches, labels}\` |
| \`search\` | \`{answers: [{entity, attribute, value, exact, qualifier, ...}], moreAnswers, tables: [{title, score, rows, preview, similar, ...}]}\` |
| \`suggest\` | \`{suggestions: [{attribute, probability, schemas}], schemas}\` |
| \`synonyms\` | \`{pairs: [{a, b, score}], schemas}\` |
| \`values\` | \`{values: [{value, sites, count}]}\` |
| \`properties\` | \`{properties: [{attribute, kind, value, sites, ...}]}\` |

Answers, found tables and properties have their source in \`project\`, \`dataset\`, \`page\`, \`url\` and \`row\`, counted from 0.
Every result from the library has \`warnings\`. That of a question also has \`note\`, which says why it is empty or thin.
`;

function helpOf(command: Command, prefix = ''): string {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => HELP_WIDTH }).outputHelp();
  const name = prefix + command.name();
  const parts = command.commands.map((part) => helpOf(part, `${name} `));
  return [`## ${name}\n\n\`\`\`\n${help}\`\`\`\n`, ...parts].join('\n');
}

process.stdout.write([PREAMBLE, ...buildProgram().commands.map((command) => helpOf(command))].join('\n'));
