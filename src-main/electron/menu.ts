/** The native menus. Their items only tell the window what was chosen. */

import { basename } from 'node:path';
import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { ACTIONS, type Action, type ActionName } from '../host/actions.ts';
import type { Pushed } from '../host/protocol.ts';
import { readSettings, type Settings } from '../host/settings.ts';

export interface MenuState {
  project: string | null;
  theme: Settings['theme'];
}

const RECENT_IN_MENU = 10;
const LINE: Item = { type: 'separator' };

export function showMenu({ project, theme }: MenuState, push: (event: Pushed) => void): void {
  const item = (action: ActionName): Item => {
    const { label, key, needsProject }: Action = ACTIONS[action];
    const accelerator = key && `CmdOrCtrl+${/[A-Z]/.test(key) ? 'Shift+' : ''}${key.toUpperCase()}`;
    return {
      id: action,
      label,
      accelerator,
      enabled: !needsProject || project !== null,
      click: () => push({ action }),
    };
  };
  const items = (...actions: ActionName[]): Item[] => [...actions.map(item), LINE];
  const recent = readSettings()
    .recent.slice(0, RECENT_IN_MENU)
    .map(({ path }): Item => {
      return { label: basename(path, '.tisp').replaceAll('&', '&&'), click: () => push({ open: [path] }) };
    });
  const themes = { system: 'themeSystem', light: 'themeLight', dark: 'themeDark' } as const;
  const mac = process.platform === 'darwin';
  const template: Item[] = [
    ...(mac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        ...(['newFromFolders', 'newFromFiles', 'newFromForm', 'open'] as const).map(item),
        { label: 'Open recent', enabled: recent.length > 0, submenu: recent },
        LINE,
        ...items('addFolders', 'addFiles', 'addFromForm', 'importTables', 'rescan'),
        ...items('export'),
        ...items('rename', 'close'),
        { role: mac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        ...items('undo', 'redo'),
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { ...item('selectAll'), accelerator: 'CmdOrCtrl+A' },
        LINE,
        item('find'),
      ],
    },
    {
      label: '&View',
      submenu: [
        ...items('projects', 'data', 'check', 'review', 'patterns', 'history', 'pages', 'changes', 'library'),
        {
          label: 'Appearance',
          submenu: Object.values(themes).map((name) => ({
            ...item(name),
            type: 'radio',
            checked: name === themes[theme],
          })),
        },
        LINE,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
      ],
    },
    ...(mac ? [{ role: 'windowMenu' } as const] : []),
    { label: '&Help', role: 'help', submenu: [item('shortcuts'), ...(mac ? [] : [{ role: 'about' } as const])] },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
