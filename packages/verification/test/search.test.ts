import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createNode, MemoryStore, PostgresBackend, serve, setup, Shell, TiramemsuBackend } from 'vertep';
import * as v from 'valibot';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { addressOf, append, commit, creation, entry, range } from '../../store/src/test-kit/samples.js';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const TYPE = 'urn:example:account';
const START_MS = Date.UTC(2026, 0, 1);
const account = setup({
  data: () => ({ amount: 0, note: '', closedAt: null, items: [] }),
  events: { set: v.any(), miss: v.undefined() },
}).chart({
  states: {
    open: {
      on: { miss: 'due', set: { actions: ({ data, event }) => void Object.assign(data, event.data) } },
    },
    due: {},
  },
});

let server;
let schemas = 0;
beforeAll(async () => void (server = hasPostgres() ? await startPostgres({ fsync: 'off' }) : undefined));
afterAll(() => server?.stop());

/** Each gives a function that opens one new store, as often as it is called. */
const PLACES = {
  memory() {
    const store = new MemoryStore();
    return async () => store;
  },
  tiramemsu() {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-search-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    return (options) => TiramemsuBackend.open(directory, { shards: 2, synchronous: 'normal', ...options });
  },
  PostgreSQL() {
    const schema = `search_${++schemas}`;
    return (options) => PostgresBackend.open(server.url, { schema, ...options });
  },
};

async function opened(open, options?) {
  const storage = await open(options);
  onTestFinished(() => storage.close());
  return storage;
}

async function accountsOn(storage, values = {}) {
  const node = createNode({ storage, shell: Shell.virtualTime(START_MS).shell });
  onTestFinished(() => node.close());
  const accounts = await node.host(TYPE, account);
  await node.start();
  const set = (key, data) => accounts.get(key).send({ name: 'set', data });
  for (const [key, data] of Object.entries(values)) await set(key, data);
  /** The keys that a query lists. `count` must agree. */
  const keys = async (query) => {
    const found = (await accounts.find(query)).map(({ key }) => key);
    expect(await accounts.count(query)).toBe(found.length);
    return query.orderBy ? found : found.sort();
  };
  return { node, accounts, set, keys };
}

const amounts = (...values) =>
  Object.fromEntries(values.map((amount, index) => ['abcdefgh'[index], { amount }]));

describe.each(Object.keys(PLACES).filter((name) => name !== 'PostgreSQL' || hasPostgres()))(
  'on %s',
  (name) => {
    const start = async (values) => accountsOn(await opened(PLACES[name]()), values);

    test('where compares within a kind, and BigInts exactly', async () => {
      const huge = 10n ** 400n;
      const { keys } = await start(
        amounts(5, 7n, 2n ** 64n, 2n ** 64n + 1n, '6', new Date(6), huge, huge + 1n),
      );
      expect(await keys({ where: { amount: 7 } })).toEqual(['b']);
      expect(await keys({ where: { amount: { gt: 5, lte: 2n ** 64n } } })).toEqual(['b', 'c']);
      expect(await keys({ where: { amount: { in: [5n, '6', 2n ** 64n + 1n], gte: 0 } } })).toEqual([
        'a',
        'd',
      ]);
      expect(await keys({ where: { amount: { lt: new Date(7) } } })).toEqual(['f']);
      expect(await keys({ where: { amount: { gt: huge } } })).toEqual(['h']);
      expect(await keys({ where: { amount: { in: [] } } })).toEqual([]);
    });

    test('long strings, null and objects are matched and selected as they are', async () => {
      const [long, longer] = ['x'.repeat(300), 'x'.repeat(9000)];
      const values = {
        a: { note: `${long}a`, items: [{ sku: 1 }] },
        b: { note: `${long}b`, closedAt: new Date(5) },
        c: { note: `${longer}a`, closedAt: {} },
        d: { note: longer },
      };
      const { node, accounts, keys, set } = await start(values);
      await set('d', { note: `${longer}b` });
      await node.deactivate(accounts.get('c').address);
      expect(await keys({ where: { note: `${long}b` } })).toEqual(['b']);
      expect(await keys({ where: { note: `${longer}b` } })).toEqual(['d']);
      expect(await keys({ where: { note: { gt: `${long}a`, lt: `${longer}b` } } })).toEqual(['b', 'c']);
      expect(await keys({ where: { closedAt: null } })).toEqual(['a', 'd']);
      for (const { key, data } of await accounts.find({ select: ['note', 'items', 'closedAt', 'missing'] })) {
        const { note, items, closedAt } = (await accounts.get(key).state()).data;
        expect(data).toEqual({ note, items, closedAt });
      }
      expect((await node.verify()).divergences).toEqual([]);
    });

    test('paging goes on after an actor that has changed, or has been erased', async () => {
      const { node, accounts, set } = await start(amounts(1, 2, 3, 4, 5, 6));
      const query = { orderBy: 'amount', descending: true, limit: 2 };
      const keysAfter = async (after, more = query) =>
        (await accounts.find({ ...more, after })).map(({ key }) => key);
      const [, last] = await accounts.find(query);
      await set('e', { amount: 99 });
      expect([await keysAfter(last.address), await keysAfter(last.cursor)]).toEqual([
        ['d', 'c'],
        ['d', 'c'],
      ]);
      await expect(keysAfter(last.cursor, { orderBy: 'note' })).rejects.toThrow(/not a cursor/);

      const all = await accounts.find();
      await node.erase(all[2].address);
      const rest = all.slice(3).map(({ key }) => key);
      expect([await keysAfter(all[2].address, {}), await keysAfter(all[2].cursor, {})]).toEqual([rest, rest]);
      expect(await accounts.count({ where: { amount: { gt: 0 } } })).toBe(5);
    });

    test('idle time counts from the last entry, whatever it changed', async () => {
      const { node, keys, set } = await start(amounts(1, 2));
      await node.runFor(1000);
      expect(await keys({ idleForMs: 1000 })).toEqual(['a', 'b']);
      await set('a', {});
      expect([await keys({ idleForMs: 1000 }), await keys({ idleForMs: 1001 })]).toEqual([['b'], []]);
    });

    test('a key search takes what a person types', async () => {
      const { accounts, keys } = await start({ 'Zoë/1': {}, 'Zoë/10': {}, other: {} });
      expect(await keys({ keySearch: ' zOË/1 ' })).toEqual(['Zoë/1', 'Zoë/10']);
      expect(await keys({ keySearch: `${accounts.get('Zoë/1').address} ` })).toEqual(['Zoë/1']);
    });

    test.skipIf(name === 'memory')('a read-only store answers with an index and without', async () => {
      const open = PLACES[name]();
      const { keys } = await accountsOn(await opened(open), amounts(3, 1, 2, 2));
      const reader = createNode({ storage: await opened(open, { readOnly: true }) });
      const query = { where: { amount: { lt: 3 } }, orderBy: 'amount', descending: true };
      const scanned = await reader.find(query);
      expect([await keys(query), await reader.count(query)]).toEqual([scanned.map(({ key }) => key), 3]);
      expect(await reader.find({ ...query, after: scanned[0].cursor })).toEqual(scanned.slice(1));
    });

    test.skipIf(name === 'memory')(
      'an index and tallies that are built while others commit come out exact',
      async () => {
        const open = PLACES[name]();
        const [writer, searcher] = [await opened(open), await opened(open)];
        const keys = range(1, 11_000).map(String);
        await commit(writer, ...keys.map((key) => creation(key, { variables: [['n', 0]] })));
        const change = (key) => ({
          exited: ['open'],
          entered: ['paid'],
          status: 'paused',
          variables: [['n', key % 2 ? 1 : null]],
        });
        const changeAll = async () => {
          for (const first of range(0, 19)) {
            const some = keys.filter((key) => key % 200 === first);
            await commit(writer, ...some.map((key) => append(addressOf(key), entry(2), change(key))));
          }
        };
        const node = createNode({ storage: searcher });
        await Promise.all([changeAll(), node.count({ where: { n: 0 } }), node.count()]);
        await commit(writer, append(addressOf('150'), entry(2), change(150)), creation('new'));
        const eraser = createNode({ storage: writer });
        await eraser.registerType(creation('1').changes[0].identity.chartType, account);
        await eraser.erase(addressOf('1'));
        await eraser.close();
        const queries = [
          {},
          { inState: 'paid' },
          { inState: 'open' },
          { status: 'paused' },
          { where: { n: 0 } },
          { where: { n: 1 } },
        ];
        expect(await Promise.all(queries.map((query) => node.count(query)))).toEqual([
          11_000, 1100, 9900, 1100, 9899, 549,
        ]);
      },
      120_000,
    );
  },
);

test('tiramemsu searches the actors as they were, and other stores say that they cannot', async () => {
  let nowMs = 1000;
  const { accounts, keys, set } = await accountsOn(
    await opened(PLACES.tiramemsu(), { now: () => nowMs }),
    amounts(1, 2, 3),
  );
  await accounts.get('c').send('miss');
  nowMs = 2000;
  await set('a', { amount: 9, items: [1] });
  await accounts.get('b').send('miss');
  await set('later', { amount: 5 });
  expect(await keys({ asOf: 1500, inState: 'open', orderBy: 'amount' })).toEqual(['a', 'b']);
  expect(await keys({ asOf: new Date(500) })).toEqual([]);
  expect(await accounts.find({ asOf: 1500, where: { amount: 1 }, select: ['items'] })).toMatchObject([
    { key: 'a', position: 1, data: { items: [] } },
  ]);
  const memory = await accountsOn(new MemoryStore());
  await expect(memory.accounts.find({ asOf: 1500 })).rejects.toMatchObject({ code: 'unsupported' });
});

const RELEASED = fileURLToPath(new URL('stores/0.1.0/unstored-values', import.meta.url));
const UPGRADES = {
  tiramemsu(options) {
    const directory = mkdtempSync(join(tmpdir(), 'vertep-search-'));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    cpSync(join(RELEASED, 'tiramemsu'), directory, { recursive: true });
    return TiramemsuBackend.open(directory, options);
  },
  PostgreSQL(options) {
    execFileSync('psql', ['-qX', '-v', 'ON_ERROR_STOP=1', '-f', join(RELEASED, 'postgres.sql'), server.url]);
    return PostgresBackend.open(server.url, options);
  },
};

test.each(Object.keys(UPGRADES).filter((name) => name !== 'PostgreSQL' || hasPostgres()))(
  'values that release 0.1.0 did not store on %s are found, and SPARQL warns until their next turns',
  async (name) => {
    const node = createNode({ storage: await opened(UPGRADES[name], { logger: { info() {} } }) });
    onTestFinished(() => node.close());
    await node.start();
    const at = (key) => `urn:example:value/${key}`;
    const numbers = async () =>
      (await node.find({ where: { v: { gt: 1 } }, orderBy: 'v', select: ['v'] })).map(({ data }) => data.v);
    const query = (subject = '?actor', variable = 'v') =>
      node.storage.query(
        `SELECT ?v { ${subject} <https://w3id.org/vertep/data#${variable}> ?v } ORDER BY ?v`,
      );
    expect(await numbers()).toEqual([5n, 7, 2n ** 70n]);
    for (const value of ['x'.repeat(300), null]) expect(await node.count({ where: { v: value } })).toBe(1);
    expect([await node.count(), await node.count({ inState: 's', idleForMs: 0 })]).toEqual([5, 5]);
    const { changes } = await node.pull('all');
    expect(changes.find(({ address }) => address === at('a')).variables).toEqual({ v: 5n });

    await node.send(at('a'), { name: 'set', data: 9n });
    expect(await numbers()).toEqual([7, 9n, 2n ** 70n]);
    const warning = [expect.stringMatching(/^data:v is missing .* release 0\.1/)];
    expect(await query()).toMatchObject({
      rows: [{ v: { value: '7' } }, { v: { value: '9' } }],
      warnings: warning,
    });
    const others = [query(`<${at('d')}>`), query(`<${at('b')}>`), query('?actor', 'unheardOf')];
    expect((await Promise.all(others)).map(({ warnings }) => warnings)).toEqual([
      warning,
      undefined,
      undefined,
    ]);
    expect((await node.storage.query('ASK { ?s ?p ?o }')).warnings).toHaveLength(1);

    await node.erase(at('d'), { reusable: true });
    await node.send(at('d'), { name: 'set', data: null });
    expect(await numbers()).toEqual([7, 9n]);
    for (const key of ['c', 'e']) await node.pause(at(key));
    const { rows, warnings } = await query();
    expect([rows.length, warnings]).toEqual([3, undefined]);
    expect((await node.verify()).divergences).toEqual([]);
  },
);

test('paging goes on from an address that ended an earlier page, and has moved since', async () => {
  const { accounts, set } = await accountsOn(new MemoryStore(), amounts(1, 2, 3, 4));
  const [{ address }] = await accounts.find({ orderBy: 'amount', limit: 1 });
  await set('a', { amount: 2.5 });
  expect((await accounts.find({ orderBy: 'amount', limit: 3 }))[1].address).toBe(address);
  expect(await accounts.find({ orderBy: 'amount', after: address })).toMatchObject([
    { key: 'c' },
    { key: 'd' },
  ]);
});

test('an object is selected though retention has passed the entry at which its actor was found', async () => {
  const storage = new MemoryStore();
  const { node, accounts, set } = await accountsOn(storage, amounts(1));
  await node.registerType(TYPE, account, { retain: { entries: 2 } });
  const find = storage.search.find.bind(storage.search);
  vi.spyOn(storage.search, 'find').mockImplementationOnce(async (...args) => {
    const rows = await find(...args);
    for (let item = 1; item <= 30; item++) await set('a', { items: [item] });
    await node.runFor(60_000);
    return rows;
  });
  expect(await accounts.find({ select: ['items'] })).toMatchObject([{ position: 31, data: { items: [30] } }]);
});

test('a query that cannot mean what it says is refused', async () => {
  const { accounts } = await accountsOn(new MemoryStore());
  for (const [query, message] of [
    [{ where: { amount: undefined } }, /`where.amount` must be .* not undefined/],
    [{ where: { amount: [1, 2] } }, /use \{ in:/],
    [{ where: { amount: { gth: 1 } } }, /no option `gth`/],
    [{ where: { amount: {} } }, /tests nothing/],
    [{ where: { amount: { gt: NaN } } }, /not NaN/],
    [{ where: { amount: { gt: 1, lt: '9' } } }, /different kinds/],
    [{ where: new Map() }, /`where` is an object/],
    [{ descending: true }, /needs `orderBy`/],
    [{ select: 'amount' }, /`select` of find must be an array/],
    [{ orderBy: 'amount', after: `${TYPE}/gone` }, /names no actor/],
  ])
    await expect(accounts.find(query)).rejects.toThrow(message);
  await expect(accounts.find({ signal: AbortSignal.abort(new Error('stop')) })).rejects.toThrow('stop');
});

test('HTTP finds and counts, with dates and BigInts', async () => {
  const { node } = await accountsOn(new MemoryStore(), amounts(1, 2n ** 64n, 3, new Date(0)));
  const http = await serve(node);
  onTestFinished(() => http.close());
  const get = async (path, query) =>
    (await fetch(`${http.url}/v1/${path}?${new URLSearchParams(query)}`)).json();
  const query = {
    where: '{"amount":{"gt":1}}',
    orderBy: 'amount',
    descending: 'true',
    select: 'amount,items',
    limit: '1',
  };
  const [first] = await get('find', query);
  expect(first.data).toEqual({ amount: String(2n ** 64n), items: [] });
  expect(await get('find', { ...query, after: first.cursor })).toMatchObject([{ key: 'c' }]);
  const where = `{"amount":{"in":[{"$bigint":"${2n ** 64n}"},{"$date":"1970-01-01"}]}}`;
  expect(await get('count', { where })).toEqual({ count: 2 });
  for (const [text, code] of [
    ['amount>1', 'invalid-json'],
    [`{"amount":${2n ** 64n + 1n}}`, 'inexact-number'],
    ['[]', 'invalid-argument'],
  ])
    expect((await get('count', { where: text })).error.code).toBe(code);
});
