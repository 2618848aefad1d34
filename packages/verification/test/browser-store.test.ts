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
// What release 0.1.0 left in Chromium, and what it said of each actor.
const RELEASED = JSON.parse(readFileSync(new URL('stores/0.1.0/indexed-db.json', import.meta.url), 'utf8'));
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

  test('it answers as the memory store does', () =>
    page.evaluate(() => compareWithMemory(() => IndexedDbStore.open('model'), 1, 80)));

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

  test('a write that is too large is refused alone', async () => {
    const codes = await page.evaluate(async () => {
      const store = await IndexedDbStore.open('large');
      const write = (actor, length) => ({ actor, snapshot: { position: 1, body: 'x'.repeat(length) } });
      const refusals = await store.commit([write('urn:t/huge', 2 ** 28), write('urn:t/small', 9)]);
      return [...refusals.map((refusal) => refusal?.code), (await store.snapshot('urn:t/small', 1)).body];
    });
    expect(codes).toEqual(['invalid-write', undefined, 'xxxxxxxxx']);
  });

  test('opening asks the browser not to evict the data, unless told not to', async () => {
    const asked = await page.evaluate(async () => {
      const persist = navigator.storage.persist.bind(navigator.storage);
      let calls = 0;
      navigator.storage.persist = () => (calls++, persist());
      await IndexedDbStore.open('kept', { persist: false });
      const before = calls;
      await IndexedDbStore.open('kept');
      return [before, calls];
    });
    expect(asked).toEqual([0, 1]);
  });

  test('a connection that was closed under the store is made again', async () => {
    const count = await page.evaluate(async () => {
      const transaction = Reflect.get(IDBDatabase.prototype, 'transaction');
      let connection;
      IDBDatabase.prototype.transaction = function (...args) {
        connection = this.name === 'reopened' ? this : connection;
        return transaction.apply(this, args);
      };
      const node = await startNode('reopened');
      for (let round = 0; round < 3; round++) {
        await node.send(counter, 'add');
        connection.close();
      }
      IDBDatabase.prototype.transaction = transaction;
      const { data } = await node.state(counter);
      await node.close();
      return data.count;
    });
    expect(count).toBe(3);
  });

  test('a store whose site data the browser clears says so, and does not go on in an empty database', async () => {
    const own = await browser.newContext();
    const tab = await own.newPage();
    await tab.goto(url);
    await tab.evaluate(async () => void (globalThis.store = await IndexedDbStore.open('cleared')));
    const devTools = await own.newCDPSession(tab);
    await devTools.send('Storage.clearDataForOrigin', { origin: url, storageTypes: 'indexeddb' });
    const failure = () => tab.evaluate(() => store.head(counter).catch((error) => error.message));
    await expect.poll(failure, { timeout: 10_000 }).toMatch(/its data is gone/);
    expect(await tab.evaluate(() => indexedDB.databases())).toEqual([]);
    await tab.evaluate(async () => (await IndexedDbStore.open('cleared')).id);
    expect(await failure()).toMatch(/its data is gone/);
    await own.close();
  });

  describe('a database that release 0.1.0 wrote', () => {
    const restore = (name) => page.evaluate((args) => restoreDatabase(...args), [name, RELEASED.dump]);
    const dump = (name) => page.evaluate((each) => dumpDatabase(each), name);

    /** No chart is registered: all that the node needs must be in the database. */
    async function expectWhole(name) {
      const tab = await openTab();
      const seen = await tab.evaluate(
        async ([database, { nowMs, actors }]) => {
          const [ticking, open] = Object.keys(actors);
          let skippedMs = nowMs - Date.now();
          const now = Date.now;
          Date.now = () => now() + skippedMs;
          const storage = await IndexedDbStore.open(database);
          const node = createNode({ storage });
          const answers = {};
          for (const actor of Object.keys(actors)) {
            answers[actor] = {
              state: await node.state(actor),
              first: await node.stateAt(actor, 1),
              journal: await node.journal(actor),
              deadLetters: await node.deadLetters(actor),
            };
          }
          const { divergences } = await node.verify();
          skippedMs += 3_700_000;
          await node.start();
          const { outcome } = await node.send(ticking, 'add', { id: 'add-1' });
          await node.send(open, 'open');
          await node.runUntilIdle();
          const after = [(await node.state(ticking)).data.rings, (await node.state(open)).data.count];
          return JSON.stringify({ id: storage.id, answers, divergences, outcome, after });
        },
        [name, RELEASED],
      );
      await tab.close();
      expect(JSON.parse(seen)).toMatchObject({
        id: RELEASED.id,
        answers: RELEASED.actors,
        divergences: [],
        outcome: 'duplicate',
        after: [1, 1],
      });
    }

    test('opens whole, and new entries get a commit number and their state change', async () => {
      await restore('released');
      await expectWhole('released');
      const { version, tables } = await dump('released');
      expect(version).toBe(2);
      const rowsOf = ({ entries }) => entries.rows.map((row) => JSON.parse(row)[0]);
      const added = rowsOf(tables).filter((row) => 'change' in row);
      expect(rowsOf(tables).filter((row) => !('change' in row))).toMatchObject(rowsOf(RELEASED.dump.tables));
      expect(new Set(rowsOf(tables).map(({ commit }) => commit)).size).toBe(tables.entries.rows.length);
      expect(added.flatMap(({ change }) => change?.variables ?? [])).toContainEqual(['rings', 1]);
      const ended = tables.actors.rows
        .map((row) => JSON.parse(row)[0])
        .filter(({ endedAtMs }) => endedAtMs > 0);
      expect(ended).toMatchObject([{ key: 'done' }]);
    });

    test('gives a subscription the entries of that release, and then new ones', async () => {
      await restore('followed');
      const [[actor, { state }]] = Object.entries(RELEASED.actors);
      const changes = await page.evaluate(async (address) => {
        const node = createNode({ storage: await IndexedDbStore.open('followed') });
        await node.start();
        const seen = [];
        await node.subscribe('all', {}, (batch) => seen.push(...batch));
        await node.send(address, 'add');
        await node.runUntilIdle();
        const { position, data } = await node.state(address);
        await node.close();
        return { own: seen.filter((change) => change.address === address), position, data };
      }, actor);
      expect(changes.position).toBeGreaterThan(state.position);
      expect(changes.own.map(({ position }) => position)).toEqual(
        Array.from({ length: changes.position }, (_, index) => index + 1),
      );
      expect(changes.data).toMatchObject(Object.assign({}, ...changes.own.map(({ variables }) => variables)));
      expect(changes.own.at(-1).variables).toEqual({ count: changes.data.count });
    });

    test('loses nothing to an upgrade that is aborted, or whose tab is closed', async () => {
      await restore('aborted');
      const tab = await openTab();
      const message = await tab.evaluate(() => {
        const update = Reflect.get(IDBCursor.prototype, 'update');
        IDBCursor.prototype.update = function (value) {
          const request = update.call(this, value);
          request.addEventListener('success', () => request.transaction.abort());
          return request;
        };
        return IndexedDbStore.open('aborted').catch((error) => error.message);
      });
      expect(message).toMatch(/Cannot open the IndexedDB database aborted/);
      expect(await dump('aborted')).toEqual(RELEASED.dump);

      await tab.reload();
      await tab.evaluate(
        () =>
          new Promise((resolve) => {
            const update = Reflect.get(IDBCursor.prototype, 'update');
            IDBCursor.prototype.update = function (value) {
              const keepBusy = () => this.source.count().addEventListener('success', keepBusy);
              keepBusy();
              resolve();
              return update.call(this, value);
            };
            void IndexedDbStore.open('aborted');
          }),
      );
      await tab.close();
      expect(await dump('aborted')).toEqual(RELEASED.dump);
      await expectWhole('aborted');
    });

    test('is upgraded once an old tab gives way, and that tab cannot open it again', async () => {
      await restore('shared');
      const [oldTab, newTab] = [await openTab(), await openTab()];
      await oldTab.evaluate(async () => void (globalThis.held = await openRaw('shared')));
      const warning = await newTab.evaluate(
        () =>
          new Promise((warn) => (globalThis.opening = IndexedDbStore.open('shared', { logger: { warn } }))),
      );
      expect(warning).toMatch(/waits for another tab/);
      await oldTab.evaluate(() => held.close());
      expect(await newTab.evaluate(async () => (await opening).id)).toBe(RELEASED.id);
      const refusal = await oldTab.evaluate(
        () =>
          new Promise(
            (resolve) => (indexedDB.open('shared', 1).onerror = ({ target }) => resolve(target.error.name)),
          ),
      );
      expect(refusal).toBe('VersionError');
      await Promise.all([oldTab.close(), newTab.close()]);
    });
  });

  test('a store gives way to a later release, and says so', async () => {
    const message = await page.evaluate(async () => {
      const store = await IndexedDbStore.open('later');
      await new Promise((resolve) => (indexedDB.open('later', 99).onsuccess = resolve));
      return store.head(counter).catch((error) => error.message);
    });
    expect(message).toMatch(/a later release of Vertep has upgraded it/);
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
