/** The desktop application's main process. It carries messages; the engine's thread does the work. */

import { resolve } from 'node:path';
import { app, ipcMain, protocol, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { EngineClient } from '../host/engine-client.ts';
import { Host } from '../host/host.ts';
import type { Pushed, Reply } from '../host/protocol.ts';
import { readSettings } from '../host/settings.ts';
import { workspaceCommands } from '../host/workspace-commands.ts';
import { desktopCommands } from './desktop-commands.ts';
import { showMenu } from './menu.ts';
import { createWindow, ICON, SCHEME, WINDOW_URL } from './window.ts';

const REFUSED: Reply = { error: { code: 'usage', message: 'Only the window of TISP may call it.' } };

const engine = new EngineClient();
/** Files to open, until the window has asked for them. From then on they are pushed to it. */
let waiting: string[] | undefined = process.argv
  .slice(1)
  .flatMap((word) => (/\.tisp$/i.test(word) ? resolve(word) : []));
let openFiles = (files: string[]): void => void waiting?.push(...files);

async function showWindow(): Promise<void> {
  const window = createWindow();
  const { webContents } = window;
  const push = (event: Pushed): void => (window.isDestroyed() ? undefined : webContents.send('pushed', event));
  const opening = (): string[] => {
    const files = waiting ?? [];
    waiting = undefined;
    return files;
  };
  openFiles = (files) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    if (waiting) waiting.push(...files);
    else if (files.length > 0) push({ open: files });
  };

  const host = new Host(engine, {
    ...workspaceCommands(engine, opening),
    ...desktopCommands(window, (state) => showMenu(state, push)),
  });
  const isWindow = ({ sender, senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    sender === webContents && senderFrame === webContents.mainFrame && senderFrame.url === WINDOW_URL;
  ipcMain.handle('call', (event, message: unknown) =>
    isWindow(event) ? host.answer(message, (call, progress) => push({ call, progress })) : REFUSED,
  );
  ipcMain.on('cancel', (event, id: unknown) => isWindow(event) && host.cancel(id));
  webContents.on('render-process-gone', () => host.cancelAll());

  showMenu({ project: null, theme: readSettings().theme }, push);
  await window.loadURL(WINDOW_URL);
}

function start(): void {
  engine.start();
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.setAboutPanelOptions({ applicationName: 'TISP', applicationVersion: app.getVersion(), iconPath: ICON });
  app.on('second-instance', (_, __, ___, files) => openFiles(Array.isArray(files) ? files.map(String) : []));
  app.on('open-file', (event, file) => {
    event.preventDefault();
    openFiles([file]);
  });
  app.on('window-all-closed', () => app.quit());
  // Work in progress is undone first. Ending the engine's thread from outside could abort the process.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.close().finally(() => app.exit());
  });
  void app.whenReady().then(() => {
    app.dock?.setIcon(ICON);
    return showWindow();
  });
}

if (app.requestSingleInstanceLock(waiting)) start();
else app.exit();
