/** The command reference, from the program's own help. `npm run docs` writes it to docs/commands.md. */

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
| 1 | The work failed, or no page could be read |
| 2 | Wrong usage |
| 130 | Stopped by Ctrl-C; nothing was changed |

| \`--json\` of | Prints |
| --- | --- |
| \`status\` | \`{pages, version, automatic, pending, waiting, snapshots, datasets, attention, skipped}\` |
| \`patterns\` | \`{version, thresholds, patterns, setAside}\` |
| \`history\` | \`[{version, at, by, summary}]\` |
| \`adjustments\` | \`[{id, kind, status, label, pages, summary, example, proposedAt, decidedAt, decidedBy, version}]\` |
`;

function helpOf(command: Command): string {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => HELP_WIDTH }).outputHelp();
  return `## ${command.name()}\n\n\`\`\`\n${help}\`\`\`\n`;
}

process.stdout.write([PREAMBLE, ...buildProgram().commands.map(helpOf)].join('\n'));
