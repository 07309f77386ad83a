/** Numbers, times and paths as the window writes them. */

export const count = (number: number): string => number.toLocaleString('en-US');

export const plural = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? '' : 's'}`;

export const sentence = (clause: string): string => clause.charAt(0).toUpperCase() + clause.slice(1);

const DAY_AND_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const when = (iso: string): string => DAY_AND_TIME.format(new Date(iso));

export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

export const projectName = (path: string): string => fileName(path).replace(/\.tisp$/i, '');

/** Never 0% of something that is there, nor 100% of something that is not whole. */
export function percent(part: number, whole: number): string {
  const rounded = Math.round((100 * part) / Math.max(1, whole));
  return part > 0 && rounded === 0 ? '<1%' : `${part < whole ? Math.min(99, rounded) : rounded}%`;
}

export function timeLeft(seconds: number): string {
  if (seconds < 5) return 'a few seconds left';
  return seconds < 55
    ? `about ${Math.round(seconds / 5) * 5} seconds left`
    : `about ${plural(Math.round(seconds / 60), 'minute')} left`;
}

export const isMac = navigator.userAgent.includes('Mac');

/** A key of `ACTIONS`, as it is pressed. */
export const shortcut = (key: string): string =>
  `${isMac ? '⌘' : 'Ctrl+'}${/[A-Z]/.test(key) ? (isMac ? '⇧' : 'Shift+') : ''}${key.toUpperCase()}`;
