/** The window's only way out of its sandbox. */

import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, Pushed, Reply } from '../host/protocol.ts';

const bridge: DesktopBridge = {
  call: (call) => ipcRenderer.invoke('call', call) as Promise<Reply>,
  cancel: (id) => ipcRenderer.send('cancel', id),
  listen: (listener) => void ipcRenderer.on('pushed', (_, event: Pushed) => listener(event)),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('tisp', bridge);
