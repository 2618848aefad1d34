import { quad, vt } from '@vertep/rdf';
import { variablePredicate } from '@vertep/store';
import { expect, test } from 'vitest';
import { addressOf, open, turns, VERSION } from './support.js';

const A = addressOf('a');
const COUNT = `SELECT ?n { <${A}> <${variablePredicate('count').value}> ?n }`;
const column = ({ rows }, name = 'n') => rows.map((row) => row[name].value).sort();

test('the state as of every transaction is that of its last entry, across keyframes', async () => {
  const backend = await open();
  const heads: number[] = [];
  for (const count of [1, 2, 252, 1, 1, 600, 7, 160, 3]) {
    await backend.commit([turns('b', heads.at(-1) ?? 0, count), turns('a', heads.at(-1) ?? 0, count)]);
    heads.push((heads.at(-1) ?? 0) + count);
  }
  const shard = backend.shardOf(A);
  expect(await shard.viewAsOf(0).state(A)).toBeUndefined();
  for (const [index, { id }] of (await shard.transactions()).entries()) {
    const head = heads[index]!;
    expect(await shard.viewAsOf(id).state(A)).toMatchObject({
      key: 'a',
      version: VERSION,
      position: head,
      states: [{ id: head % 2 ? 'odd' : 'even', enteredAtMs: head * 1000 }],
      variables: new Map([['count', head]]),
    });
    expect(column(await shard.viewAsOf(id).query(COUNT))).toEqual([String(head)]);
  }
  expect(await shard.lastTransaction()).toBe(heads.length);
  expect(await shard.viewValidAt(700_500).state(A)).toMatchObject({ position: 700 });
  expect(await shard.viewValidAt(2000).activeStates(A)).toEqual(['even']);
});

test('any span of a long journal is read in order', async () => {
  const backend = await open();
  for (let head = 0; head < 1100; head += 100)
    await backend.commit([turns('a', head, 100), turns('b', head, 100)]);
  for (const from of [1, 255, 256, 257, 1024, 1100, 1101]) {
    for (const limit of [0, 1, 2, 256, Infinity]) {
      const positions = Array.from({ length: Math.min(limit, 1101 - from) }, (_, i) => from + i);
      expect((await backend.read(A, from, limit)).map(({ position }) => position)).toEqual(positions);
    }
  }
});

test('a view leaves out later entries, actors and dead letters, and keeps letters retired since', async () => {
  let nowMs = 100;
  const backend = await open(undefined, { shards: 2, now: () => nowMs });
  const letter = (messageId: string) => ({ message: { messageId, name: 'x' }, reason: 'unhandled', time: 1 });
  await backend.commit([{ ...turns('a', 0), deadLetters: [letter('old')] }]);
  nowMs = 200;
  await backend.commit([{ ...turns('a', 1), deadLetters: [letter('new')], retireDeadLetters: ['old'] }]);
  await backend.commit([turns('b', 0)]);
  const ask = async (view, pattern: string) =>
    column(await view.query(`PREFIX vt: <${vt('').value}> SELECT ?n { ${pattern} }`));
  const then = backend.viewAsOfTime(150);
  expect(await ask(then, '?e vt:position ?n')).toEqual(['1']);
  expect(await ask(then, '?a vt:key ?n')).toEqual(['a']);
  expect(await ask(then, '?l a vt:DeadLetter ; vt:messageId ?n')).toEqual(['old']);
  expect(await ask(then, `?a vt:inState <${VERSION}#s.odd> ; vt:key ?n`)).toEqual(['a']);
  expect(await ask(backend, '?e vt:position ?n')).toEqual(['1', '1', '2']);
  expect(await ask(backend, '?l a vt:DeadLetter ; vt:messageId ?n')).toEqual(['new']);
  expect(await ask(backend, `?a vt:inState <${VERSION}#s.odd> ; vt:key ?n`)).toEqual(['b']);
});

test('state statements tell when they held and which entry they rest on', async () => {
  const backend = await open();
  for (const head of [0, 1, 2]) await backend.commit([turns('a', head)]);
  const shard = backend.shardOf(A);
  const history = await shard.stateHistory(A, { predicate: vt('inState') });
  const { subject, predicate, object } = history[1]!.quad;
  expect(await shard.stateHistory(A, quad(subject, predicate, object))).toEqual([history[1]]);
  expect(history.map((s) => [s.quad.object.value, s.addedTx, s.retractedTx, s.validToMs, s.support])).toEqual(
    [
      [`${VERSION}#s.odd`, 1, 2, 2000, `${A}/entry/1`],
      [`${VERSION}#s.even`, 2, 3, 3000, `${A}/entry/2`],
      [`${VERSION}#s.odd`, 3, undefined, undefined, `${A}/entry/3`],
    ],
  );
  const causes = await shard.stateCauses(A);
  expect(
    causes.map(({ quad, entry }) => `${quad.predicate.value.split('#')[1]} ${entry.position}`).sort(),
  ).toEqual(['chartType 1', 'chartVersion 1', 'count 3', 'inState 3', 'key 1', 'status 1']);
});

test('a new version retracts every state statement of the old one', async () => {
  const backend = await open();
  await backend.commit([turns('a', 0)]);
  const version = `${VERSION}2`;
  const entry = { ...turns('a', 1).entries![0]!, version };
  const change = { version, entered: ['next'], exited: [], variables: [['count', null] as const] };
  await backend.commit([{ actor: A, expected: 1, entries: [entry], changes: [change] }]);
  const shard = backend.shardOf(A);
  expect(await shard.view().state(A)).toMatchObject({
    version,
    states: [{ id: 'next' }],
    variables: new Map(),
  });
  const retracted = (await shard.stateHistory(A)).filter(({ retractedTx }) => retractedTx === 2);
  expect(retracted.map(({ quad }) => quad.object.value)).toEqual([VERSION, `${VERSION}#s.odd`, '1']);
});

test('values that JSON lacks survive in past states', async () => {
  const backend = await open();
  const values = [NaN, -0, -Infinity, 0.1 + 0.2, new Date(5), '\0\ud800', false];
  const variables = values.map((value, i) => [`v\0${i}`, value] as const);
  const write = turns('a', 0, 300);
  Object.assign(write.changes![0]!, { variables });
  await backend.commit([write]);
  for (const view of [backend.shardOf(A).viewValidAt(1000), backend.shardOf(A).view()]) {
    const state = await view.state(A);
    expect(variables.map(([name]) => state!.variables.get(name))).toEqual(values);
  }
});
