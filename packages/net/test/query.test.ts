import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { expect, onTestFinished, test } from 'vitest';
import { failure, order, startServer } from './support.js';

const PREFIX = 'PREFIX vt: <https://w3id.org/vertep/vt#> ';
const IN_STATE = `${PREFIX} SELECT ?key { ?a vt:key ?key ; vt:inState/vt:id ?state }`;
/** Loads nothing, and counts 10^12 solutions. */
const HEAVY = `SELECT (COUNT(*) AS ?n) { ${Array.from('abcdefghijkl', (name) => `VALUES ?${name} { 0 1 2 3 4 5 6 7 8 9 }`).join(' ')} }`;

test('it answers each form of query, and refuses updates and SERVICE', async () => {
  const { node, server, post } = await startServer();
  await node.send(order('1'), 'pay');
  await node.send(order('2'), 'note');
  const ask = (query, more) => post('/v1/query', { query, ...more });
  expect((await ask(IN_STATE, { parameters: { state: 'paid' } })).body.rows).toMatchObject([
    { key: { termType: 'Literal', value: '1' } },
  ]);
  expect((await ask(`${PREFIX} ASK { ?a vt:key "2" }`)).body.boolean).toBe(true);
  expect((await ask(`${PREFIX} CONSTRUCT WHERE { ?a vt:key ?key }`)).body.quads).toHaveLength(2);
  expect(failure(await ask('SELEKT'))).toEqual([400, 'query-syntax']);
  expect(failure(await ask('INSERT DATA { <a:s> <a:p> 1 }'))).toEqual([400, 'query-unsupported']);
  expect(failure(await ask(`ASK { SERVICE <${server.url}> { ?s ?p ?o } }`))).toEqual([
    400,
    'query-unsupported',
  ]);
  expect(failure(await ask(IN_STATE, { asOf: 1 }))).toEqual([501, 'unsupported']);
});

test('a heavy query is stopped at the limit while turns go on, and the next query is answered', async () => {
  const { post } = await startServer({ queryTimeoutMs: 3000 });
  await post('/v1/query', { query: 'ASK {}' });
  let answer;
  const heavy = post('/v1/query', { query: HEAVY }).then((given) => (answer = given));
  let turns = 0;
  for (; !answer; await sleep(20))
    turns = (await post('/v1/send', { to: order('1'), event: 'note' })).body.position;
  expect(failure(await heavy)).toEqual([504, 'query-timeout']);
  expect(turns).toBeGreaterThan(2);
  expect((await post('/v1/query', { query: 'ASK {}' })).body.boolean).toBe(true);
});

test('the limit also covers loading, and the scan is closed', async () => {
  const { node, post } = await startServer({ queryTimeoutMs: 1500 });
  let closed = false;
  node.storage.quads.match = async function* () {
    try {
      for (;;) yield [];
    } finally {
      closed = true;
    }
  };
  expect(failure(await post('/v1/query', { query: 'SELECT * { ?s ?p ?o }' }))).toEqual([
    504,
    'query-timeout',
  ]);
  await expect.poll(() => closed, { timeout: 30_000 }).toBe(true);
});

test('a query that would load too much is refused, and closing the server ends one that runs', async () => {
  const { server, post } = await startServer({ maxQuads: 5, queryTimeoutMs: 100_000 });
  expect(failure(await post('/v1/query', { query: 'SELECT * { ?s ?p ?o }' }))).toEqual([
    422,
    'query-too-large',
  ]);
  const arrived = new Promise((resolve) => server.httpServer.once('request', resolve));
  const heavy = post('/v1/query', { query: HEAVY });
  await arrived;
  await server.close();
  expect(failure(await heavy)).toEqual([503, 'closed']);
});

test('on tiramemsu, asOf answers from the graphs of that time', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'vertep-net-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { node, post } = await startServer({}, await TiramemsuBackend.open(folder));
  await node.send(order('1'), 'pay');
  await sleep(5);
  const asOf = new Date().toISOString();
  await sleep(5);
  await node.send(order('1'), 'ship');
  const paid = { query: IN_STATE, parameters: { state: 'paid' } };
  expect((await post('/v1/query', { ...paid, asOf })).body.rows).toHaveLength(1);
  expect((await post('/v1/query', paid)).body.rows).toHaveLength(0);
});
