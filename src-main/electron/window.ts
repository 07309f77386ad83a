/** The one window: where it was last time, and all that it may not do. */

import { join } from 'node:path';
import { BrowserWindow, nativeTheme, protocol, screen, session, type Rectangle } from 'electron';
import { rendererFile } from '../host/renderer-files.ts';
import { ROOT } from '../host/root.ts';
import { changeSettings, readSettings } from '../host/settings.ts';

export const SCHEME = 'tisp';
export const WINDOW_URL = `${SCHEME}://app/`;
export const ICON = join(ROOT, 'resources', 'icon.png');

const FIRST_SIZE = { width: 1280, height: 800 };
const LEAST_SIZE = { minWidth: 900, minHeight: 560 };

/** Serves the window's own files, and refuses every other request and every permission but copying. */
function confineSession(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = url.startsWith(WINDOW_URL) ? await rendererFile(new URL(url).pathname.slice(1)) : undefined;
    return file
      ? new Response(new Uint8Array(file.body), { headers: file.headers })
      : new Response(null, { status: 404 });
  });
  const { defaultSession } = session;
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(WINDOW_URL) }));
  const allowed = (permission: string): boolean => permission === 'clipboard-sanitized-write';
  defaultSession.setPermissionRequestHandler((_, permission, answer) => answer(allowed(permission)));
  defaultSession.setPermissionCheckHandler((_, permission) => allowed(permission));
  // The spelling checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([]);
  defaultSession.setSpellCheckerEnabled(false);
}

/** The screen that it was on may have been unplugged. */
function isOnAScreen(bounds: Rectangle): boolean {
  const { x, y, width, height } = screen.getDisplayMatching(bounds).workArea;
  return bounds.x < x + width && bounds.x + bounds.width > x && bounds.y < y + height && bounds.y + bounds.height > y;
}

export function createWindow(): BrowserWindow {
  confineSession();
  const { window: last, theme } = readSettings();
  nativeTheme.themeSource = theme;
  const window = new BrowserWindow({
    ...(last && isOnAScreen(last) ? last : FIRST_SIZE),
    ...LEAST_SIZE,
    title: 'TISP',
    icon: ICON,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16191d' : '#ffffff',
    webPreferences: {
      preload: join(ROOT, 'dist', 'app', 'preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (last?.maximized) window.maximize();
  window.on('close', () => {
    try {
      changeSettings(() => ({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } }));
    } catch (error) {
      console.error('The place of the window could not be remembered.', error);
    }
  });

  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-attach-webview', (event) => event.preventDefault());
  webContents.on('will-frame-navigate', (event) => {
    if (event.isMainFrame || event.url !== `${WINDOW_URL}preview.html`) event.preventDefault();
  });
  webContents.on('render-process-gone', (_, { reason }) => reason !== 'clean-exit' && webContents.reload());
  return window;
}
