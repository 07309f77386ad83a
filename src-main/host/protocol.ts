/** All that the window knows of what is behind it: the types of the commands, and how they are carried. */

import type { z } from 'zod';
import type { CommandInput, CommandName, CommandResult, ErrorCode, Progress } from '../../src-engine/index.ts';
import type { desktopCommands } from '../electron/desktop-commands.ts';
import type { serverCommands } from '../server/server-commands.ts';
import type { ActionName } from './actions.ts';
import type { workspaceCommands } from './workspace-commands.ts';

export type { ErrorCode, Progress };

type HostCommands = ReturnType<typeof workspaceCommands> &
  ReturnType<typeof desktopCommands> &
  ReturnType<typeof serverCommands>;

export type Name = CommandName | keyof HostCommands;

export type Input<Called extends Name> = Called extends CommandName
  ? CommandInput<Called>
  : Called extends keyof HostCommands
    ? z.input<HostCommands[Called]['input']>
    : never;

export type Result<Called extends Name> = Called extends CommandName
  ? CommandResult<Called>
  : Called extends keyof HostCommands
    ? Awaited<ReturnType<HostCommands[Called]['run']>>
    : never;

export interface Call {
  /** Chosen by the caller, to follow the call's progress and to cancel it. */
  id: string;
  name: string;
  input: unknown;
}

export type Reply = { result: unknown } | { error: { code: ErrorCode; message: string } };

/** Sent without being asked for. */
export type Pushed = { call: string; progress: Progress } | { action: ActionName } | { open: string[] };

/** What Electron's preload script gives the window. */
export interface DesktopBridge {
  call: (call: Call) => Promise<Reply>;
  cancel: (id: string) => void;
  listen: (listener: (event: Pushed) => void) => void;
  /** Takes a `File` that was dropped on the window. */
  pathOf: (file: never) => string;
}
