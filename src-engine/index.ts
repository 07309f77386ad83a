export type { Hooks } from './commands/command.ts';
export { argumentsOf, Engine, type CommandInput, type CommandName, type CommandResult } from './commands/engine.ts';
export type { Pair } from './dataset/pairs.ts';
export { TispError, type ErrorCode } from './messages/errors.ts';
export { FORMATS, type Format } from './export/formats.ts';
export { SEPARATORS } from './files/raw-table.ts';
export { READ_AS } from './model/choices.ts';
export { TABLE_KINDS } from './model/table-kind.ts';
export type { Progress } from './project/progress.ts';
