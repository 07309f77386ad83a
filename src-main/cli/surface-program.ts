/** `tisp surface`. */

import { createInterface } from 'node:readline';
import { InvalidArgumentError, type Command } from 'commander';
import { TispError, type CommandInput, type CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { libraryFile } from '../host/settings.ts';
import { addCommand, wholeNumber } from './flags.ts';
import { run, show, tell } from './session.ts';
import { importNotes, listed, standingLine, warningLines } from './views.ts';

type Proposal = CommandResult<'surfacePlan'>;
type Surfaced = CommandResult<'surface'>;
type Options = Omit<CommandInput<'surface'>, 'url' | 'project'> & { yes?: boolean; json?: boolean };

function seconds(text: string): number {
  if (!/^(\d+[.,]?\d*|[.,]\d+)$/.test(text))
    throw new InvalidArgumentError('It must be a number of seconds, such as 0.5.');
  return Number(text.replace(',', '.'));
}

function planLines({ url, form, forms, delay, budget, kept, userAgent }: Proposal): string[] {
  const described = forms.flatMap(({ number, kind, action, reason, inputs }) => {
    const name = `Form ${number}${kind === 'other' ? '' : ` (${kind})`}`;
    if (number !== form)
      return `${name} is passed over: ${reason ?? `to search by ${inputs.map(({ label }) => label).join(', ')}, add --form ${number}`}.`;
    return [
      `${name} will be submitted to ${action}${kind === 'other' ? '. It is not clearly a search form' : ''}`,
      ...inputs.map(({ label, options, presentation }) => {
        const values = options === null ? 'a box, probed for its type or with keywords' : plural(options, 'option');
        return `  ${label}: ${values}${presentation ? '; left alone if it only changes how results are shown' : ''}`;
      }),
    ];
  });
  const hours = (budget * delay) / 3600;
  return [
    `Plan for ${url}`,
    ...described,
    `Up to ${plural(budget, 'request')} to this site alone, ${delay} s apart${hours >= 1 ? `, which could take ${hours.toFixed(1)} hours` : ''}, as its robots.txt allows.`,
    `The site will see: ${userAgent}`,
    ...(kept > 0 ? [`It goes on from the ${plural(kept, 'answer')} that it has.`] : []),
  ];
}

async function agreed(): Promise<boolean> {
  process.stderr.write('Go ahead? [y/N] ');
  const lines = createInterface({ input: process.stdin, terminal: false });
  process.once('SIGINT', () => lines.close());
  for await (const line of lines) {
    process.stdin.unref?.();
    return /^\s*y(es)?\s*$/i.test(line);
  }
  tell(['', 'There was no answer. Add --yes to run without being asked.']);
  return false;
}

function resultLines(result: Surfaced): string[] {
  const { records, submissions, requests, inputs, templates, missed, notes, imported } = result;
  const roles = {
    presentation: 'only changes how results are shown; left alone',
    'no effect': 'nothing that was tried told results apart',
  };
  const used = templates.filter(({ informative }) => informative).map((one) => one.inputs.join(' + '));
  return [
    `Found ${plural(records, 'record')} with ${plural(submissions, 'submission')}. Made ${plural(requests, 'request')}.`,
    ...inputs.flatMap(({ label, role }) =>
      role ? `  ${label}: ${role in roles ? roles[role as keyof typeof roles] : role}` : [],
    ),
    ...(used.length > 0 ? [`Informative: ${used.join('; ')}.`] : []),
    ...(records > 0 ? [notes.coverage] : []),
    ...(missed.length > 0
      ? [
          `Warning: ${plural(missed.length, 'page')} could not be had:`,
          ...listed(missed.map(({ url, reason }) => `${url}: ${reason}.`)),
        ]
      : []),
    ...(imported ? importNotes(imported) : []),
    ...notes.leftOut,
    ...(notes.doubt ? [notes.doubt] : []),
    ...warningLines(result.warnings),
    ...(result.version > 0 ? [standingLine(result)] : []),
  ];
}

export function addSurfaceCommand(program: Command): void {
  addCommand(
    program,
    'surface <url> <project>',
    'fetch the pages behind a search form into a project; the only command that uses the network',
    'surface https://example.org/search boats.tisp',
  )
    .option('--yes', 'show the plan, and run it without asking')
    .option('--delay <seconds>', 'between requests (default: 1, or as in the crawl that goes on)', seconds)
    .option(
      '--budget <n>',
      'make this many requests at most (default: 20000); 0 reads what a stopped crawl has',
      (text) => (text === '0' ? 0 : wholeNumber(text)),
    )
    .option('--timeout <seconds>', 'for one answer (default: 30, or as in the crawl that goes on)', seconds)
    .option('--form <n>', 'the form to submit, by its number in the plan', (text) => wholeNumber(text))
    .option('--restart', 'discard an unfinished crawl, and start again')
    .option('--library <file>', 'the library that gives values for boxes (default: library.sqlite in the TISP folder)')
    .option('--json', 'print JSON')
    .action(async (url: string, project: string, { yes, json, library = libraryFile(), ...options }: Options) => {
      let others = '';
      const confirm = (plan: Proposal): Promise<boolean> => {
        const other = plan.forms.find(({ number, reason }) => reason === null && number !== plan.form);
        if (other) others = ` The page has another form: try --form ${other.number}.`;
        tell(planLines(plan));
        return yes ? Promise.resolve(true) : agreed();
      };
      const result = await run('surface', { ...options, url, project, library }, { confirm });
      show(result, { json }, () => []);
      tell(resultLines(result));
      const { stopped, records } = result;
      const advice = 'Run the same command to go on.';
      if (stopped?.why === 'site')
        throw new TispError('site-unavailable', `${stopped.message} Nothing is lost. ${advice}`);
      if (stopped) tell([`Not finished. ${stopped.message} ${advice}`]);
      else if (records === 0) throw new TispError('no-pages', `${result.notes.coverage}${others}`);
    });
}
