/** What a host may use before it loads the rest of the engine. */

export { startThreadsEarly } from './commands/early-pool.ts';
