import fc from 'fast-check';
import { expect, test } from 'vitest';
import { at, chart, world } from './world.js';

const actor = at('subject');
const DATA = `var shared = { n: 0 }, a = { shared, list: [1, 2, 3], text: '.'.repeat(2000) }, b = { n: 0 }, c = { n: 1 };
  var map = new Map([['x', 1], ['y', 2]]), set = new Set([1, 2]), date = new Date(0), bytes = new Uint8Array(4);
  var long = Array.from({ length: 300 }, (_, n) => ({ n }));`;

/** Runs one script at the start, and another for each event `turn.<index>`. */
const chartOf = (
  start,
  scripts,
) => `<script>${start}</script><datamodel><data id="doc"><r xmlns=""/></data></datamodel>
  <state id="on">${scripts.map((script, n) => `<transition event="turn.${n}"><script>${script}</script></transition>`).join('')}</state>`;

async function divergenceOf(was, would, start = DATA, otherStart = start) {
  const w = await world({ subject: chartOf(start, was) });
  await w.node.spawn(actor);
  for (const n of was.keys()) await w.node.send(actor, `turn.${n}`);
  const { divergences } = await w.node.whatIf(chart(chartOf(otherStart, would)));
  await w.node.close();
  return divergences[0];
}

test.each([
  ['b.n = 5', 'c.n = 5', 'b'],
  ['a.other = b', 'a.other = c', 'a'],
  ['a.text = "x".repeat(2000)', 'a.text = "y".repeat(2000)', 'a'],
  ['long[150].n = 0', 'long[151].n = 0', 'long'],
  ['long = long.map((x) => x)', 'long = long.map((x, n) => (n === 150 ? b : x))', 'long'],
  ['a.list.pop(); a.list.push(4)', '', 'a'],
  ['', 'a.list.length = 0; a.list.length = 3', 'a'],
  ['', 'a.list.reverse()', 'a'],
  ['', 'delete b.n', 'b'],
  ['', 'try { Object.assign(b, { n: 9, get z() { throw 1 } }) } catch {}', 'b'],
  ['map.set("x", 1)', 'map.delete("x"); map.set("x", 1)', 'map'],
  ['set.add(3)', 'set.add(4)', 'set'],
  ['', 'date.setTime(1)', 'date'],
  ['', 'bytes.subarray(2)[0] = 1', 'bytes'],
  ['', 'doc.documentElement["setAttribute"]("n", "1")', 'doc'],
  ['', '({ __proto__: {}, f() { super.n = 3 } }).f.call(b)', 'b'],
])('`%s` differs from `%s` in %s, at that very entry', async (was, would, name) => {
  expect(await divergenceOf(['', was, ''], ['', would, ''])).toMatchObject({
    position: 3,
    message: expect.stringContaining(`variable ${name} `),
  });
});

test('the same write is a difference if only one chart shares the object', async () => {
  const found = await divergenceOf(['shared.n++'], ['shared.n++'], DATA, `${DATA} a.shared = { n: 0 };`);
  expect(found).toMatchObject({ position: 2, message: expect.stringContaining('variable a ') });
});

test('other writes with the same outcome are no difference', async () => {
  const was = ['a.list.push(4)', 'b.n = 1; b = { n: 7 }', 'b.n++'];
  expect(
    await divergenceOf(was, ['a.list = [...a.list, 4]', 'b.n = 2; b = { n: 7 }', 'b.n = 8']),
  ).toBeUndefined();
});

test('cycles of different lengths that show the same are no difference', async () => {
  expect(await divergenceOf(['b.to = b'], ['b.to = { n: 0, to: b }'])).toBeUndefined();
});

test('the first divergence is where the states of two real runs first differ', async () => {
  const object = fc.constantFrom('p', 'q', 'p.to', 'q.to', 'list[0]', 'list.at(-1)');
  const script = fc.oneof(
    fc.tuple(object, fc.nat(1)).map(([o, n]) => `${o}.n = ${n}`),
    fc.tuple(object, object).map(([o, to]) => `${o}.to = ${to}`),
    object.map((o) => `list.push(${o})`),
    object.map((o) => `q = { ...${o} }`),
    fc.constantFrom('list.length > 1 ? list.pop() : 0', 'list.reverse()'),
  );
  const start = 'var p = { n: 0 }, q = { n: 0 }, list = [p]; p.to = p; q.to = q;';
  const turns = fc.array(fc.tuple(script, fc.option(script, { freq: 2 })), { minLength: 4, maxLength: 8 });
  // What a reader sees, whatever is shared.
  const chain = (o) => Array.from({ length: 20 }, () => [o.n, (o = o.to)][0]).join('');
  const statesOf = async (scripts) => {
    const w = await world({ subject: chartOf(start, scripts) });
    const states = [];
    for (const n of scripts.keys()) {
      await w.node.send(actor, `turn.${n}`);
      const { p, q, list } = await w.data(actor);
      states.push([p, q, ...list].map(chain).join());
    }
    return states;
  };
  await fc.assert(
    fc.asyncProperty(turns, async (pairs) => {
      const [was, would] = [pairs.map(([one]) => one), pairs.map(([one, other]) => other ?? one)];
      const [before, after] = [await statesOf(was), await statesOf(would)];
      const first = before.findIndex((state, n) => state !== after[n]);
      expect((await divergenceOf(was, would, start))?.position).toBe(first < 0 ? undefined : first + 2);
    }),
    { seed: 17, numRuns: 40 },
  );
});

test('a further entry costs whatIf no more for an actor with more data', async () => {
  const bodyOf = (size, extra = '') =>
    chartOf(`var log = Array.from({ length: ${size} }, (_, n) => ({ n })), index = new Map(), turns = 0;`, [
      `log.push({ n: ++turns }); log[5].n++; index.set(turns, log[turns]); ${extra}`,
    ]);
  // Every way of reading an object's fields, the codec's too, asks for their descriptors.
  const readsOf = async (size, entries) => {
    const w = await world({ subject: bodyOf(size) });
    for (let sent = 0; sent < entries; sent++) await w.node.send(actor, 'turn.0');
    const original = Object.getOwnPropertyDescriptor;
    let reads = 0;
    Object.getOwnPropertyDescriptor = (object, key) => (reads++, original(object, key));
    try {
      const report = await w.node.whatIf(chart(bodyOf(size, 'var last = { turns };')));
      expect(report).toMatchObject({ entries, divergences: [] });
    } finally {
      Object.getOwnPropertyDescriptor = original;
    }
    return reads;
  };
  const perEntry = async (size) => ((await readsOf(size, 120)) - (await readsOf(size, 20))) / 100;
  const small = await perEntry(200);
  expect(small).toBeGreaterThan(0);
  expect(await perEntry(4000)).toBeLessThan(1.5 * small);
});
