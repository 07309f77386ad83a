import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The package's folder, from the compiled files and from the desktop bundle alike. */
export const ROOT = dirname(createRequire(import.meta.url).resolve('#package'));
