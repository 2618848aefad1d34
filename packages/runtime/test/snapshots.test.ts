import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readYaml } from 'vertep';
import { at, world } from './world.js';

const actor = at('subject');

/** Chart code that tells all that chart code can find out about some values, their identities included. */
const DESCRIBE = `
  function describe(values) {
    const seen = [Math, Object.prototype, Array.prototype, Math.max, Symbol.iterator];
    const visit = (value) => {
      if (Object(value) !== value && typeof value !== 'symbol') return Object.is(value, -0) ? '-0' : typeof value + String(value);
      if (seen.includes(value)) return '#' + seen.indexOf(value);
      seen.push(value);
      if (typeof value === 'symbol') return [value.toString(), Symbol.keyFor(value)];
      const keys = [...Object.getOwnPropertyNames(value), ...Object.getOwnPropertySymbols(value)];
      return [
        Object.prototype.toString.call(value),
        Object.getPrototypeOf(value) === null,
        Object.isExtensible(value),
        value instanceof Map || value instanceof Set ? [...value.entries()].map((entry) => entry.map(visit)) : 0,
        value instanceof Date ? value.getTime() : value instanceof RegExp ? value.source + value.flags : 0,
        value instanceof Uint8Array ? [value.byteOffset, visit(value.buffer)] : 0,
        keys.map((key) => [visit(key), Object.entries(Object.getOwnPropertyDescriptor(value, key)).map((part) => visit(part[1]))]),
      ];
    };
    return JSON.stringify(values.map(visit));
  }`;

/** A chart with a top-level script, and an event `e<n>` for each further one. */
const scripted = (script, steps, data = {}) =>
  readYaml(
    JSON.stringify({
      data,
      script,
      states: {
        on: {
          on: {
            error: null,
            ...Object.fromEntries(steps.map((step, n) => [`e${n}`, { actions: { script: step } }])),
          },
        },
      },
    }),
  ).chart;

/** Runs each script as a turn, with a snapshot after each, and a restart after some. */
async function run(script, steps, restartsAfter = (_n) => true) {
  const w = await world({ subject: scripted(script, steps) }, { snapshotInterval: 1 });
  for (const n of steps.keys()) {
    await w.node.send(actor, `e${n}`);
    if (restartsAfter(n)) await w.restart();
  }
  return w;
}

test.each([
  ["var m = new Map(); m['a'] = 3", 'm.a', 3],
  ['const M = Math', 'M === Math && M.max(1, 2)', 2],
  ['var p = Array.prototype', 'p === Array.prototype', true],
  ['var o = Object.freeze({ a: [1] })', 'Object.isFrozen(o) && !Object.isFrozen(o.a)', true],
  ['var o = Object.seal([])', 'Object.getOwnPropertyDescriptor(o, "length").writable', true],
  ['var s = Symbol("s"), o = { [s]: 1 }', 'o[s]', 1],
  ['var o = Object.defineProperty({}, "a", { value: 1 })', 'o.a + Object.keys(o).length', 1],
  ['var far = []; far[4e9] = 1', 'far.length', 4e9 + 1],
  [
    'var long = Array(5000).fill(1); Object.defineProperty(long, "tag", { value: 2 })',
    'long.tag + long[4999]',
    3,
  ],
  ['var found = "ab".match(/(?<x>b)/)', 'found.index + found.groups.x', '1b'],
  ['const RE = /a/g; RE.test("aa")', 'RE.lastIndex', 1],
  ['const money = { add: (a, b) => a + b }', 'money.add(1, 2) + money.add.name', '3add'],
  ['const o = { n: 1, get twice() { return this.n * 2 }, bump() { this.n++ } }; o.bump()', 'o.twice', 4],
  ['const o = Object.freeze({ in: { f: Object.freeze(function () { return 1 }) } })', 'o.in.f()', 1],
  ['const PLANS = { basic: { price: 1 } }; var plan = PLANS.basic', 'plan === PLANS.basic', true],
  ['function f(n) { return n && f(n - 1) + 1 } var g = f', 'g === f && g(3)', 3],
  [
    'const usd = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" })',
    'usd.format(2)',
    '$2.00',
  ],
  ['const lib = (() => ({ one: () => 1 }))()', 'lib.one()', 1],
  ['const { floor, pow } = Math, sin = Math.sin, now = Date.now', 'floor(pow(1.5, 2)) + sin(0) + now()', 2],
  ['var deep = []; for (let i = 0; i < 5000; i++) deep = [deep]', 'deep.pop().length', 1],
  [
    'var text = "a" + "😀".repeat(70000), bytes = new Uint8Array(70000).fill(7)',
    'text.slice(1).replaceAll("😀", "") === "" && bytes[69999]',
    7,
  ],
])('a snapshot keeps %s', async (script, read, value) => {
  const w = await run(script, ['', `result = ${read}`]);
  expect((await w.data(actor)).result).toBe(value);
  expect(w.logs).toEqual([]);
  expect(await w.storage.snapshot(actor, 1)).toBeDefined();
  expect((await w.node.verify()).divergences).toEqual([]);
  await w.node.fork(actor, 1, at('subject', 'fork'));
  await w.node.send(at('subject', 'fork'), 'e1');
  expect((await w.data(at('subject', 'fork'))).result).toBe(value);
});

test.each([
  ['var all = new Uint8Array(4), part = all.subarray(2)', '(part[0] = 5, all[2])', 5, 'part'],
  ['var a = new Uint8Array(1), o = { b: [new Uint8Array(a.buffer)] }', '(a[0] = 5, o.b[0][0])', 5, 'o.b[0]'],
  ['var bytes = Object.defineProperty(new Uint8Array(70000), "tag", { value: 1 })', 'bytes.tag', 1, 'bytes'],
  ['var bytes = new Uint8Array(70000); bytes.tag = 1', 'bytes.tag', 1, 'bytes'],
  [
    'const ids = new Map([["next", ((n) => () => ++n)(0)]]); ids.get("next")()',
    'ids.get("next")()',
    2,
    'ids.get("next")',
  ],
  ['const o = { make() { return () => this } }, f = o.make()', 'f() === o', true, 'f'],
  ['const o = { f() {} }; o.f.calls = 1', 'o.f.calls', 1, 'o.f'],
  ['class Box {} var p = Box.prototype', 'p === Box.prototype', true, 'p'],
  ['var child = Object.create({ a: 1 })', 'child.a', 1, 'child'],
])('%s costs the snapshot, with a warning that gives the path', async (script, read, value, path) => {
  const w = await run(script, ['', `result = ${read}`]);
  expect((await w.data(actor)).result).toBe(value);
  expect(await w.storage.snapshot(actor, 2)).toBeUndefined();
  expect(w.logs[0]).toContain(` at ${path}.`);
});

test.each([
  ['doc.documentElement.setAttribute("n", "1")', true],
  ['doc.documentElement.appendChild(doc.createElement("c"))', true],
  ['doc.documentElement.appendChild(doc.createTextNode("c"))', false],
  ['doc.documentElement.mark = 1', false],
])('an XML document is kept only if it reads back as it is, after %s', async (change, isKept) => {
  const subject = scripted('', [change], { doc: { content: '<a>b</a>' } });
  const w = await world({ subject }, { snapshotInterval: 1 });
  await w.node.send(actor, 'e0');
  expect((await w.storage.snapshot(actor, 1)) !== undefined).toBe(isKept);
});

test('a restart keeps the order of the variables', async () => {
  const w = await run('var b = 1; function f() {} var a = 2', ['z = 1; f = 3']);
  expect(Object.keys(await w.data(actor))).toEqual(['b', 'a', 'f', 'z']);
});

test('a frozen payload is accepted, and arrives as a copy', async () => {
  const w = await world({ subject: scripted('', ['var got = _event.data; got.push(2)']) });
  await w.node.send(actor, { name: 'e0', data: Object.freeze([1]) });
  expect(await w.data(actor)).toEqual({ got: [1, 2] });
});

const name = fc.constantFrom('a', 'b', 'c', 'helper', 'helper.inner', 'a.x', 'b[0]');
const key = fc.constantFrom('"x"', '0', '3', '"$"', '"length"', '"constructor"', 'mark', 'Symbol.for("k")');
const { value } = fc.letrec<{ value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(
      ...'1 -0 NaN 2n undefined null "\\ud800" mark Symbol.for("k") Math Math.max Object.prototype /x/g helper.add'.split(
        ' ',
      ),
      'new Date(5)',
      'new Date(NaN)',
      'Object.create(null)',
      'new Uint8Array(3)',
      '[, 1]',
      '"ab".match(/b/)',
    ),
    name,
    fc.tuple(key, tie('value')).map(([k, v]) => `({ [${k}]: ${v} })`),
    fc.array(tie('value'), { maxLength: 2 }).map((items) => `[${items.join()}]`),
    fc.tuple(tie('value'), tie('value')).map(([k, v]) => `new Map([[${k}, ${v}]])`),
    tie('value').map((v) => `new Set([${v}])`),
  ),
}));
const statement = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(fc.constantFrom('a', 'b', 'c'), value).map(([to, v]) => `${to} = ${v}`) },
  { weight: 3, arbitrary: fc.tuple(name, key, value).map(([to, k, v]) => `${to}[${k}] = ${v}`) },
  fc
    .tuple(fc.constantFrom('freeze', 'seal', 'preventExtensions'), name)
    .map(([lock, to]) => `Object.${lock}(${to})`),
  fc
    .tuple(name, key, fc.subarray(['writable', 'enumerable', 'configurable']))
    .map(
      ([to, k, flags]) =>
        `Object.defineProperty(${to}, ${k}, { value: 1, ${flags.map((flag) => `${flag}: true`).join()} })`,
    ),
  fc.tuple(name, key).map(([to, k]) => `delete ${to}[${k}]`),
  fc.constantFrom(
    'helper.bump()',
    'a.test("xx")',
    'b = a.subarray(1)',
    'c = counter()',
    'a = c()',
    'b.length = 5',
  ),
);

test('for generated scripts, a snapshot and a restart at any point change nothing', async () => {
  const script = `${DESCRIBE}
    var a = {}, b = [], c;
    const mark = Symbol('mark'), counter = () => { let n = 0; return () => ++n };
    const helper = { n: 0, inner: {}, add: (x, y) => x + y, bump() { this.n++ }, get next() { return this.n + 1 } };`;
  let snapshots = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(statement, fc.boolean()), { minLength: 3, maxLength: 10 }),
      async (turns) => {
        const steps = [
          ...turns.map(([code]) => `try { ${code} } catch {}`),
          'result = describe([a, b, c, helper, mark])',
        ];
        const [live, restarted] = [
          await run(script, steps, () => false),
          await run(script, steps, (n) => turns[n]?.[1]),
        ];
        const { result } = await live.data(actor);
        expect(result).toContain('Symbol(mark)');
        expect((await restarted.data(actor)).result).toBe(result);
        expect((await restarted.node.verify()).divergences).toEqual([]);
        if ((await restarted.storage.snapshot(actor, turns.length))?.position === turns.length) snapshots++;
      },
    ),
    { seed: 12, numRuns: Number(process.env.VERTEP_FUZZ_RUNS ?? 40) },
  );
  expect(snapshots).toBeGreaterThan(25);
});
