import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { queryTestCases, storeTestCases } from '@vertep/store/test-kit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bundleForBrowser } from '../src/browser/bundle.js';
import { hasChromium, launchChromium } from '../src/programs/chromium.js';

const PAGE = fileURLToPath(new URL('browser/page.ts', import.meta.url));
const ENGINE = new URL('../../sparql/node_modules/oxigraph/web_bg.wasm', import.meta.url);
const POLICIES = {
  '/': "default-src 'self'; script-src 'self' 'unsafe-eval'",
  '/no-eval': "default-src 'self'",
};

describe.skipIf(!hasChromium())('in Chromium', () => {
  let browser, context, server, url, page;

  async function openTab(path = '/') {
    const tab = await context.newPage();
    await tab.goto(url + path);
    return tab;
  }

  beforeAll(async () => {
    const chunks = await bundleForBrowser(PAGE);
    server = createServer((request, response) => {
      if (request.url === '/web_bg.wasm')
        return response.setHeader('content-type', 'application/wasm').end(readFileSync(ENGINE));
      const script = chunks.find(({ fileName }) => `/${fileName}` === request.url);
      response.setHeader('content-security-policy', POLICIES[request.url] ?? POLICIES['/']);
      response.setHeader('content-type', script ? 'text/javascript; charset=utf-8' : 'text/html');
      response.end(script?.code ?? '<script type="module" src="/main.js"></script>');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${server.address().port}`;
    browser = await launchChromium();
    context = await browser.newContext();
    page = await openTab();
  });

  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  for (const { name } of [...storeTestCases, ...queryTestCases]) {
    test(`IndexedDB: ${name}`, () => page.evaluate((each) => runCase(each), name));
  }

  test('XML entities are read without the table of HTML entities', async () => {
    const text = await page.evaluate(
      () => parseXml('<a>&lt;&gt;&amp;&apos;&quot;&#233;</a>').documentElement.textContent,
    );
    expect(text).toBe(`<>&'"é`);
  });

  test('a write that fails halfway leaves nothing behind', async () => {
    const result = await page.evaluate(async () => {
      const store = await IndexedDbStore.open('halfway');
      const putTasks = [{ kind: 'work', id: 'w', dueAtMs: 1, body: '{}' }];
      const uncloneable = { message: { messageId: 'm', name: 'e' }, reason: () => {}, time: 1 };
      const code = await store
        .commit([{ actor: counter, putTasks, deadLetters: [uncloneable] }])
        .catch((error) => error.code);
      return [code, await store.tasks(counter, 'work')];
    });
    expect(result).toEqual(['storage', []]);
  });

  test('a database keeps its id until it is deleted, which an open store does not block', async () => {
    const [first, second, third, code] = await page.evaluate(async () => {
      const stores = [await IndexedDbStore.open('id'), await IndexedDbStore.open('id')];
      await new Promise((resolve) => (indexedDB.deleteDatabase('id').onsuccess = resolve));
      stores.push(await IndexedDbStore.open('id'));
      return [...stores.map(({ id }) => id), await stores[0].head(counter).catch((error) => error.code)];
    });
    expect([second === first, third === first, code]).toEqual([true, false, 'storage']);
  });

  test('an actor and its timer survive a reload, and the timer fires once', async () => {
    const tab = await openTab();
    await tab.evaluate(async () => {
      const node = await startNode('reload');
      await node.send(counter, 'add');
      await node.send(counter, 'arm');
    });
    const ringsAfter = async (ms) => {
      await tab.reload();
      return tab.evaluate(async (skippedMs) => {
        const now = Date.now;
        Date.now = () => now() + skippedMs;
        const node = await startNode('reload');
        await node.runUntilIdle();
        return (await node.state(counter)).data;
      }, ms);
    };
    expect(await ringsAfter(0)).toEqual({ count: 1, rings: 0 });
    expect(await ringsAfter(3_700_000)).toEqual({ count: 1, rings: 1 });
    expect(await ringsAfter(7_400_000)).toEqual({ count: 1, rings: 1 });
    await tab.close();
  });

  test('two tabs that race on one actor make one journal, with each message in it once', async () => {
    const tabs = [await openTab(), await openTab()];
    await Promise.all(
      tabs.map((tab) => tab.evaluate(async () => void (globalThis.node = await startNode('tabs')))),
    );
    const race = async (name) => {
      for (let index = 0; index < 20; index++) {
        await node.send(counter, 'add', { id: `${name}-${index}` });
        await node.send(counter, 'add', { id: `both-${index}` });
      }
    };
    await Promise.all(tabs.map((tab, index) => tab.evaluate(race, `tab${index}`)));
    for (const tab of tabs) {
      const { journal, state } = await tab.evaluate(async () => ({
        journal: await node.journal(counter),
        state: await node.state(counter),
      }));
      expect(journal.map(({ position }) => position)).toEqual(
        Array.from({ length: 60 }, (_, index) => index + 1),
      );
      expect(new Set(journal.map(({ input }) => input.messageId)).size).toBe(60);
      expect(state.data.count).toBe(60);
      await tab.close();
    }
  });

  test('a page drives a node that runs in a web worker', async () => {
    const result = await page.evaluate(async () => {
      const worker = new Worker('/main.js', { type: 'module' });
      const handle = connectHandle(
        await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data))),
      );
      const seen = new Promise((next) => handle.watch(counter, { from: 1 }).subscribe({ next }));
      const { outcome } = await handle.send(counter, 'add');
      const code = await handle.state('nowhere').catch((error) => error.code);
      return [outcome, (await seen).data.count, await handle.ask(counter, 'get'), code];
    });
    expect(result).toEqual(['journaled', 1, { count: 1 }, 'invalid-address']);
  });

  test("a policy without 'unsafe-eval' stops a chart at registration, before anything is journaled", async () => {
    const tab = await openTab('/no-eval');
    // Playwright's own evaluation is exempt from the policy, and a timer's callback is not.
    const message = await tab.evaluate(
      () =>
        new Promise((resolve) =>
          setTimeout(() =>
            startNode('csp').then(
              () => resolve('started'),
              (error) => resolve(error.message),
            ),
          ),
        ),
    );
    expect(message).toContain('unsafe-eval');
  });
});
