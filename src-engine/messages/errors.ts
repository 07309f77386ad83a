/** The one shape of error that the engine reports. Its message is written for the user and stands alone. */

export type ErrorCode =
  | 'usage'
  | 'source-missing'
  | 'no-pages'
  | 'over-limit'
  | 'not-a-project'
  | 'newer-format'
  | 'project-exists'
  | 'project-unavailable'
  | 'not-a-library'
  | 'library-unavailable'
  | 'site-unavailable'
  | 'no-form'
  | 'declined'
  | 'bad-patterns'
  | 'no-fit'
  | 'strict'
  | 'bad-table'
  | 'bad-query'
  | 'unknown-id'
  | 'write-failed'
  | 'files-exist'
  | 'cancelled'
  | 'engine-stopped'
  | 'failed';

export class TispError extends Error {
  override readonly name = 'TispError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Why a strict run stops. */
export interface Reason {
  kind:
    | 'column-gone'
    | 'fill-dropped'
    | 'type-misfit'
    | 'values-moved'
    | 'pages-failed'
    | 'no-pattern'
    | 'adjustments-wait';
  message: string;
  dataset?: string;
  column?: string;
  pages?: string[];
}

export class StrictError extends TispError {
  constructor(
    readonly reasons: Reason[],
    outcome = 'No export was written.',
  ) {
    super('strict', [`Stopped by --strict. ${outcome}`, ...reasons.map(({ message }) => `  ${message}`)].join('\n'));
  }
}

const SYSTEM_CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'part of the path is not a folder'],
  ['EISDIR', 'it is a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied, or another program has it open'],
  ['EBUSY', 'another program has it open'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'your share of the disk is full'],
  ['EFBIG', 'it would be larger than files may be on this disk'],
  ['ELOOP', 'it is a link that leads to itself'],
  ['SQLITE_FULL', 'the disk is full'],
  ['SQLITE_IOERR', 'the disk could not be read or written; it may be full, or no longer connected'],
  ['SQLITE_BUSY', 'another program is using it; try again when that has finished'],
  ['SQLITE_READONLY', 'it is read-only'],
  ['SQLITE_CORRUPT', 'the file is damaged'],
  ['SQLITE_CANTOPEN', 'it cannot be opened; check that its folder exists and can be written to'],
]);

/** The code that the operating system or SQLite put on an error. */
export function systemCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Why an operation failed, as a clause that can follow a file's name. */
export function causeOf(error: unknown): string {
  return SYSTEM_CAUSES.get(systemCode(error)) ?? (error instanceof Error ? error.message : String(error));
}
