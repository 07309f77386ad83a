/** The commands that need a desktop: native dialogs, the file manager, and the state of the menus. */

import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, nativeTheme, shell, type BrowserWindow, type OpenDialogOptions } from 'electron';
import { z } from 'zod';
import { SOURCE_ENDINGS, TABLE_ENDINGS } from '../../src-engine/paths/source-endings.ts';
import { hostCommand } from '../host/host.ts';
import { homeFolder, theme } from '../host/settings.ts';
import type { MenuState } from './menu.ts';

const OPEN_DIALOGS = {
  folders: { title: 'Choose folders of saved pages', properties: ['openDirectory', 'multiSelections'] },
  files: {
    title: 'Choose archives or saved pages',
    properties: ['openFile', 'multiSelections'],
    filters: [
      { name: 'Archives and web pages', extensions: SOURCE_ENDINGS },
      { name: 'All files', extensions: ['*'] },
    ],
  },
  tables: {
    title: 'Choose CSV or Excel files',
    properties: ['openFile', 'multiSelections'],
    filters: [
      { name: 'CSV and Excel files', extensions: TABLE_ENDINGS },
      { name: 'All files', extensions: ['*'] },
    ],
  },
  project: {
    title: 'Open a project',
    properties: ['openFile'],
    filters: [{ name: 'TISP projects', extensions: ['tisp'] }],
  },
} satisfies Record<string, OpenDialogOptions>;

/** A name that is typed with none of the `endings` gets the first. */
async function askForTarget(window: BrowserWindow, defaultPath: string, endings: string[]): Promise<string | null> {
  const extensions = endings.map((ending) => ending.slice(1));
  const { filePath } = await dialog.showSaveDialog(window, {
    defaultPath,
    filters: [{ name: `${extensions[0]} files`, extensions }],
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (!filePath) return null;
  if (endings.includes(extname(filePath).toLowerCase())) return filePath;
  const file = filePath + endings[0];
  if (!existsSync(file)) return file;
  // The dialog has asked only about the name as it was typed.
  const question = { message: `${basename(file)} exists already. Replace it?`, buttons: ['Cancel', 'Replace'] };
  const { response } = await dialog.showMessageBox(window, { type: 'warning', ...question, defaultId: 0, cancelId: 0 });
  return response === 1 ? file : null;
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the window's types derive from this map
export const desktopCommands = (window: BrowserWindow, showMenu: (state: MenuState) => void) => {
  let exportFolder = app.getPath('documents');
  /** Given no folder, Electron starts in Downloads every time. */
  let sourceFolder = app.getPath('downloads');
  return {
    choosePaths: hostCommand({ what: z.enum(['folders', 'files', 'tables', 'project']) }, async ({ what }) => {
      const defaultPath = what === 'project' ? homeFolder() : sourceFolder;
      const { filePaths } = await dialog.showOpenDialog(window, { ...OPEN_DIALOGS[what], defaultPath });
      if (what !== 'project' && filePaths[0]) sourceFolder = dirname(filePaths[0]);
      return filePaths;
    }),
    chooseTarget: hostCommand({ name: z.string().min(1), endings: z.array(z.string()) }, async ({ name, endings }) => {
      const file = await askForTarget(window, join(exportFolder, basename(name)), endings);
      if (file) exportFolder = dirname(file);
      return file;
    }),
    reveal: hostCommand({ file: z.string().min(1) }, ({ file }) => shell.showItemInFolder(file)),
    showState: hostCommand({ project: z.string().nullable(), theme }, (state) => {
      nativeTheme.themeSource = state.theme;
      if (process.platform === 'darwin') window.setRepresentedFilename(state.project ?? '');
      if (state.project) app.addRecentDocument(state.project);
      showMenu(state);
    }),
  };
};
