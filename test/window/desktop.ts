/** Starts the real application, from the checkout or as packaged, with a home folder of its own. */

import { createRequire } from 'node:module';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { inject } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');

export function launchOptions(home, files = []) {
  const packaged = inject('packagedExecutable');
  return {
    // This fails, and so do the tests, where there is no runtime. ELECTRON_OVERRIDE_DIST_PATH names another.
    executablePath: packaged ?? createRequire(import.meta.url)('electron'),
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${join(home, '.electron')}`,
      ...(packaged ? [] : [ROOT]),
      ...files,
    ],
    env: { ...process.env, TISP_HOME: home },
  };
}

export async function launch(home, files = []) {
  const app = await _electron.launch({ ...launchOptions(home, files), colorScheme: null });
  const page = await app.firstWindow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.getByRole('heading', { level: 1 }).waitFor();
  return {
    app,
    page,
    /** What the window's own code has thrown. */
    errors,
    /** The native dialogs cannot be driven, so the next one is answered for the user. */
    answerDialog: (...paths) =>
      app.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: filePaths[0] });
      }, paths),
    menu: (id) => app.evaluate(({ Menu }, item) => Menu.getApplicationMenu().getMenuItemById(item).click(), id),
  };
}
