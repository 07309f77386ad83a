// Each marked line must fail to type-check, and no other. Were the package's types `any`, they would all pass.

import { Engine } from 'tisp';

const engine = new Engine();
await engine.run('extrude', { sources: ['pages'] }); // wrong: no such command
await engine.run('extract', { sources: 'pages' }); // wrong: not a list
await engine.run('extract', { sources: ['pages'] }, { stream: 'out.csv' }); // wrong: not a stream
export const pages: string = (await engine.run('extract', { sources: ['pages'] })).pages; // wrong: a number
