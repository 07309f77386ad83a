/** A real Chromium with a desktop's screen. */

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const DESKTOP = { width: 1440, height: 900 };

/** CHROMIUM names the browser where it is not on the PATH under that name. */
export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error('This needs Chromium. Install it, or set CHROMIUM to a browser built on it.');
  return chromium.launch({ executablePath });
}
