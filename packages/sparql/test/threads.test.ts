import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { literal, quad } from '@vertep/rdf';
import { answerQuery, HeldQuads, MemoryStore, QueryError, QueryPool } from '@vertep/sparql';
import { expect, onTestFinished, test } from 'vitest';
import { commit, creation, range } from '../../store/test/orders.js';
import { iri, labelled, sourceOf } from './sources.js';

const source = sourceOf(labelled(['one', 'two']));
/** Loads nothing, and counts 10^digits solutions. */
const counting = (digits) =>
  `SELECT (COUNT(*) AS ?n) { ${range(1, digits)
    .map((name) => `VALUES ?v${name} { 0 1 2 3 4 5 6 7 8 9 }`)
    .join(' ')} }`;
const ENDLESS = counting(12);

/** Counts the turns of the event loop, and calls `each` in every one. */
function loopTurns(each = () => {}) {
  const turns = { count: 0 };
  let next = setImmediate(function turn() {
    turns.count++;
    each();
    next = setImmediate(turn);
  });
  onTestFinished(() => clearImmediate(next));
  return turns;
}

async function runProgram(code) {
  const options = { cwd: fileURLToPath(new URL('..', import.meta.url)), timeout: 50_000 };
  return (await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], options)).stdout;
}

test('counting many actors by state lets the event loop turn after every few of them', async () => {
  const store = new MemoryStore();
  await commit(store, ...range(1, 20_000).map((key) => creation(String(key))));
  let [sinceTurn, most] = [0, 0];
  const match = store.quads.match.bind(store.quads);
  store.quads.match = async function* (pattern) {
    for await (const page of match(pattern))
      yield ((most = Math.max(most, (sinceTurn += page.length))), page);
  };
  loopTurns(() => (sinceTurn = 0));
  const { rows } = await store.query(
    'SELECT ?s (COUNT(*) AS ?n) { ?a <https://w3id.org/vertep/vt#inState> ?s } GROUP BY ?s',
  );
  expect(new Set(rows.map(({ n }) => n.value))).toEqual(new Set(['20000']));
  expect(most).toBeLessThan(5000);
});

test('a large answer arrives whole and in order', async () => {
  const texts = range(1, 3000).map((index) => `${String(index).padStart(4, '0')} é😀`);
  const many = sourceOf(labelled(texts));
  const { rows } = await answerQuery(many, 'SELECT ?o { ?s ?p ?o } ORDER BY ?o');
  expect(rows).toEqual(texts.map((text) => ({ o: literal(text) })));
  expect((await answerQuery(many, 'CONSTRUCT WHERE { ?s ?p ?o }')).quads).toHaveLength(3000);
});

test('a signal stops queries that run and queries that wait, and the next is answered', async () => {
  const reason = new Error('no longer wanted');
  const stop = new AbortController();
  const queries = range(1, 3).map(() =>
    answerQuery(source, ENDLESS, { signal: stop.signal }).catch((error) => error),
  );
  setTimeout(() => stop.abort(reason), 300);
  expect(await Promise.all(queries)).toEqual([reason, reason, reason]);
  expect((await answerQuery(source, 'ASK { ?s ?p "two" }')).boolean).toBe(true);
});

test('the failure of a source reaches the caller as it is, and a refusal as a QueryError', async () => {
  const failure = new Error('the disk is gone');
  const failing = {
    async *match() {
      yield labelled(['one']);
      throw failure;
    },
  };
  await expect(answerQuery(failing, 'ASK { ?s ?p ?o }')).rejects.toBe(failure);
  await expect(answerQuery(source, 'SELEKT')).rejects.toBeInstanceOf(QueryError);
});

test('a pool refuses more waiting queries than its limit, and gives up the rest when it closes', async () => {
  const pool = new QueryPool({ maxWaiting: 1 });
  const codes = range(1, 4).map(() => pool.answerAsJson(source, ENDLESS).catch(({ code }) => code));
  expect(await codes[3]).toBe('too-many-queries');
  await pool.close();
  expect(await Promise.all(codes.slice(0, 3))).toEqual(['closed', 'closed', 'closed']);
});

test('held quads are queried off the thread, and outlast a query that is refused or given up', async () => {
  const held = new HeldQuads();
  onTestFinished(() => held.close());
  await held.update(['INSERT DATA { <urn:x:s> <urn:x:p> "o" }']);
  const turns = loopTurns();
  expect((await held.query(counting(4))).rows[0].n.value).toBe('10000');
  expect(turns.count).toBeGreaterThan(0);
  await expect(held.query('ASK { FILTER <urn:x:unknown>() }')).rejects.toMatchObject({
    code: 'query-failed',
  });
  await expect(held.query(counting(6), { signal: AbortSignal.timeout(1) })).rejects.toThrow('timeout');
  expect((await held.query('CONSTRUCT WHERE { ?s ?p ?o }')).quads).toEqual([
    quad(iri('s'), iri('p'), literal('o')),
  ]);
});

test.each([
  ['with threads', ''],
  ['without threads', 'delete process.getBuiltinModule;'],
])('a program %s gets its answers from the built package, and then ends by itself', async (_, setUp) => {
  const output = await runProgram(`${setUp}
    const { HeldQuads, MemoryStore } = await import('@vertep/sparql');
    for (const store of [new MemoryStore(), new HeldQuads()])
      for (const sparql of ['ASK {}', 'ASK { ?s ?p ?o }']) console.log(String((await store.query(sparql)).boolean));`);
  expect(output).toBe('true\nfalse\ntrue\nfalse\n');
});
