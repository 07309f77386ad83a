import { afterAll, beforeAll, expect, test } from 'vitest';
import { fresh, projectOf } from '../harness.ts';
import { launch } from './desktop.ts';
import { expectHarmless, hostilePage, startListener } from './window.ts';

let [listener, desktop, page] = [];

beforeAll(async () => {
  listener = await startListener();
  const project = await projectOf([1, 2, 3].map((n) => hostilePage(listener.url, n)));
  ({ page } = desktop = await launch(fresh('home'), [project]));
});
afterAll(async () => {
  await desktop.app.close();
  listener.close();
});

test('a saved page runs nothing and makes no request', () => expectHarmless(page, listener));

test('the window has no Node, runs no inline script, and can neither fetch, open nor navigate', async () => {
  const [address, before] = [page.url(), listener.connections];
  const preferences = await desktop.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ contextIsolation: true, sandbox: true, nodeIntegration: false });
  const found = await page.evaluate(async (url) => {
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    const fetched = await fetch(url, { mode: 'no-cors' }).then(
      () => true,
      () => false,
    );
    const opened = window.open(url) !== null;
    location.href = url;
    return { node: typeof require + typeof process, ran: 'ran' in window, fetched, opened };
  }, listener.url);
  expect(found).toEqual({ node: 'undefinedundefined', ran: false, fetched: false, opened: false });
  await new Promise((resume) => setTimeout(resume, 1000));
  expect([await page.evaluate(() => location.href), listener.connections]).toEqual([address, before]);
});

test.each([
  [null, /input/],
  [{ id: '1', name: 'constructor', input: {} }, /no command/],
  [{ id: '1', name: 'reveal', input: { file: 7 } }, /file: /],
  [{ id: '1', name: 'approve', input: { project: 'x.tisp', ids: ['1'] } }, /ids/],
])('the call %j is refused', async (call, why) => {
  expect(await page.evaluate((sent) => window.tisp.call(sent), call)).toEqual({
    error: { code: 'usage', message: expect.stringMatching(why) },
  });
});

test('a call from any other window is refused', async () => {
  const reply = await desktop.app.evaluate(async ({ app, BrowserWindow }, address) => {
    const preload = `${app.getAppPath()}/dist/app/preload/index.cjs`;
    const other = new BrowserWindow({ show: false, webPreferences: { preload } });
    await other.loadURL(address);
    return other.webContents
      .executeJavaScript("tisp.call({ id: '1', name: 'home', input: {} })")
      .finally(() => other.destroy());
  }, 'tisp://app/');
  expect(reply.error.message).toMatch(/Only the window/);
});
