/** The library as the window uses it. What was typed outlasts the open project, since a result may open another. */

import type { Caller, CallOptions, Input, Name, Result } from '../platform/platform.ts';
import { Query } from './query.svelte.ts';

type LibraryCommand = { [Called in Name]: Input<Called> extends { library: string } ? Called : never }[Name];
type Arguments<Called extends LibraryCommand> = Omit<Input<Called>, 'library'>;

export class Library {
  tab = $state<'search' | 'columns' | 'projects'>('search');
  words = $state('');
  /** Names of columns, with commas between them. */
  names = $state('');

  constructor(
    private readonly caller: Caller,
    private readonly file: () => string,
  ) {}

  call<Called extends LibraryCommand>(
    name: Called,
    input: Arguments<Called>,
    options?: CallOptions,
  ): Promise<Result<Called>> {
    return this.caller(name, { ...input, library: this.file() } as Input<Called>, options);
  }

  query<Called extends LibraryCommand>(
    name: Called,
    input: () => Arguments<Called> | undefined,
  ): Query<Arguments<Called>, Result<Called>> {
    return new Query(input, (question) => this.call(name, question));
  }
}
