/** What the menus and the keyboard can ask of the window. `needsProject` actions wait for one to be open. */

export interface Action {
  label: string;
  /** With Ctrl, or Command on a Mac. A capital letter takes Shift too. */
  key?: string;
  needsProject?: true;
}

export const ACTIONS = {
  newFromFolders: { label: 'New project from a folder…', key: 'n' },
  newFromFiles: { label: 'New project from archives or pages…', key: 'N' },
  newFromForm: { label: 'New project from a search form…' },
  open: { label: 'Open project…', key: 'o' },
  addFolders: { label: 'Add a folder…', key: 'i', needsProject: true },
  addFiles: { label: 'Add archives or pages…', key: 'I', needsProject: true },
  addFromForm: { label: 'Add from a search form…', needsProject: true },
  importTables: { label: 'Import CSV or Excel files…' },
  rescan: { label: 'Rescan the sources…', needsProject: true },
  rename: { label: 'Rename project…', needsProject: true },
  close: { label: 'Close project', key: 'W', needsProject: true },
  undo: { label: 'Undo', key: 'z' },
  redo: { label: 'Redo', key: 'Z' },
  selectAll: { label: 'Select all' },
  find: { label: 'Search', key: 'f' },
  projects: { label: 'Projects', key: 'P' },
  data: { label: 'Data', key: '1', needsProject: true },
  review: { label: 'Review', key: '2', needsProject: true },
  patterns: { label: 'Patterns', key: '3', needsProject: true },
  history: { label: 'History', key: '4', needsProject: true },
  pages: { label: 'Pages', key: '5', needsProject: true },
  changes: { label: 'Changes', key: '6', needsProject: true },
  library: { label: 'Library', key: '7' },
  check: { label: 'Check', key: '8', needsProject: true },
  export: { label: 'Export', key: 'e', needsProject: true },
  themeSystem: { label: 'Match the system' },
  themeLight: { label: 'Light' },
  themeDark: { label: 'Dark' },
  shortcuts: { label: 'Keyboard shortcuts', key: '/' },
} as const satisfies Record<string, Action>;

export type ActionName = keyof typeof ACTIONS;
