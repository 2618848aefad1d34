import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readYaml } from 'vertep';
import { at, chart, typeOf, world } from './world.js';

const DAY = 86_400_000;
const actor = at('subject');
const yaml = (text) => readYaml(typeof text === 'string' ? text : JSON.stringify(text)).chart;

/** An actor that has run for a day, and a way to migrate it. */
async function started(first, events: string[] = [], data?) {
  const w = await world({ subject: first });
  await w.node.spawn(actor, { data });
  for (const event of events) await w.node.send(actor, event);
  await w.node.runFor(DAY);
  const migrateAll = async (next, mapping = {}) => {
    const to = await w.node.registerType(typeOf('subject'), typeof next === 'string' ? chart(next) : next);
    w.node.registerMigration({ iri: 'urn:m', from: w.versions.subject, to, ...mapping });
    const report = await w.node.migrateAll('urn:m');
    await w.restart({}, { types: {} });
    expect((await w.node.verify()).divergences).toEqual([]);
    return report;
  };
  return { w, migrateAll };
}

describe('`after` timers', () => {
  const trial = (after, id = 'trial') =>
    yaml(`states: { ${id}: { after: ${after} }, charged: {}, nudged: {} }`);
  const NUDGE = '{ actions: { log: "1" } }';

  test.each([
    ['{ 14d: charged }', `{ 7d: ${NUDGE}, 14d: charged }`, {}, ['7d']],
    [`{ 3d: ${NUDGE}, 14d: charged }`, '{ 14d: charged }', {}, []],
    [`{ 3d: ${NUDGE}, 14d: charged }`, `{ 336h: charged, 3d: ${NUDGE} }`, {}, []],
    ['{ 14d: nudged }', `{ 7d: ${NUDGE}, 14d: charged }`, {}, ['7d']],
    ['{ 14d: charged }', '[{ delay: 14d, event: end, target: charged }]', {}, []],
    ['{ 14d: charged }', `{ 7d: ${NUDGE}, 30d: charged }`, { 'after.trial.1': 'after.trial.2' }, ['7d']],
    ['{ 3d: nudged, 14d: charged }', '{ 5d: nudged, 14d: charged }', { 'after.trial.1': null }, ['5d']],
  ])('from %s to %s with %j, the trial is charged on day 14', async (first, next, mapTimers, delays) => {
    const { w, migrateAll } = await started(trial(first));
    const report = await migrateAll(trial(next), { mapTimers });
    expect(report).toMatchObject({
      migrated: 1,
      newTimers: delays.map((delay) => ({ state: 'trial', delay })),
    });
    await w.node.runFor(13 * DAY - 1);
    expect(await w.in(actor)).toEqual(['trial']);
    await w.node.runFor(1);
    expect([await w.in(actor), await w.reasons(actor)]).toEqual([['charged'], []]);
  });

  test.each([
    ['its delay changes', '{ 14d: charged }', trial('{ 30d: charged }')],
    ['two swap their delays', '{ 3d: nudged, 14d: charged }', trial('{ 3d: charged, 14d: nudged }')],
    ['another is in its place', '{ 14d: charged }', trial('{ 5d: nudged }')],
    [
      'it moves to the parent',
      '{ 14d: charged }',
      yaml('states: { all: { after: { 14d: charged }, states: { trial: {} } }, charged: {} }'),
    ],
    [
      'it is written as a send',
      '{ 14d: charged }',
      yaml(
        'states: { trial: { entry: { send: { event: end, delay: 14d } }, on: { end: charged } }, charged: {} }',
      ),
    ],
  ])('no actor moves if %s', async (_, first, next) => {
    const { w, migrateAll } = await started(trial(first));
    await expect(migrateAll(next)).rejects.toMatchObject({
      code: 'unclear-timer',
      message: expect.stringContaining('mapTimers'),
    });
    expect((await w.node.state(actor)).version).toBe(w.versions.subject);
  });

  test('one follows its state through mapConfiguration', async () => {
    const { w, migrateAll } = await started(trial('{ 14d: charged }'));
    const mapConfiguration = ([id]) => (id === 'trial' ? ['free'] : undefined);
    const report = await migrateAll(trial(`{ 7d: ${NUDGE}, 14d: charged }`, 'free'), { mapConfiguration });
    expect(report.newTimers).toEqual([{ state: 'free', event: 'after.free.1', delay: '7d' }]);
    expect(await w.node.pendingTimers()).toMatchObject([{ event: 'after.free.2', dueAtMs: 14 * DAY }]);
  });

  test.each([
    [{ 'after.trial.1': 'after.trial.9' }, /after.trial.9, which the new chart/],
    [{ ring: null }, /ring, which the old chart/],
    [{ 'after.trial.1': 2 }, /`mapTimers.after.trial.1` of registerMigration must be/],
  ])('mapTimers of %j is refused', async (mapTimers, message) => {
    const { migrateAll } = await started(trial('{ 14d: charged }'));
    await expect(migrateAll(trial('{ 30d: charged }'), { mapTimers })).rejects.toThrow(message);
  });

  test('after random edits, each fires when and as both charts say, or no actor moves', async () => {
    const timer = fc.record({
      days: fc.integer({ min: 2, max: 9 }),
      note: fc.constantFrom('a', 'b', 'c', 'd'),
    });
    const timers = fc.uniqueArray(timer, { selector: ({ days }) => days, maxLength: 3 });
    const edited = timers.chain((first) =>
      fc.tuple(fc.constant(first), fc.shuffledSubarray(first), timers, fc.boolean(), fc.boolean()),
    );
    const noting = (id, list) =>
      yaml({
        data: { notes: [] },
        states: {
          [id]: {
            after: list.map(({ days, note }) => ({
              delay: `${days}d`,
              actions: { script: `notes.push(Date.now() / ${DAY} + '${note}')` },
            })),
          },
        },
      });
    const text = ({ days, note }) => days + note;
    const outcomes = { migrated: 0, refused: 0 };
    await fc.assert(
      fc.asyncProperty(edited, async ([first, kept, others, addsFirst, renames]) => {
        const added = others.filter(({ days }) => !kept.some((each) => each.days === days));
        const next = addsFirst ? [...added, ...kept] : [...kept, ...added];
        const { w, migrateAll } = await started(noting('s', first));
        const mapping = { renameStates: { s: renames ? 't' : 's' } };
        const report = await migrateAll(noting(mapping.renameStates.s, next), mapping).catch((error) => {
          expect(error.code).toBe('unclear-timer');
          // Only additions, or only removals, are never unclear.
          expect([added.length > 0, kept.length < first.length]).toEqual([true, true]);
        });
        outcomes[report ? 'migrated' : 'refused']++;
        await w.node.runFor(10 * DAY);
        const wasSet = ({ days }) => first.some((each) => each.days === days);
        expect((await w.data(actor)).notes).toEqual(
          (report ? next.filter(wasSet) : first).toSorted((a, b) => a.days - b.days).map(text),
        );
        expect(await w.reasons(actor)).toEqual([]);
        if (report)
          expect(report.newTimers.map(({ delay }) => delay)).toEqual(
            next.filter((each) => !wasSet(each)).map(({ days }) => `${days}d`),
          );
      }),
      { seed: 13, numRuns: Number(process.env.VERTEP_FUZZ_RUNS ?? 50) },
    );
    expect(Math.min(outcomes.migrated, outcomes.refused)).toBeGreaterThan(3);
  });
});

describe('sends to oneself and reminders', () => {
  const ringing = (event, id = 't') => `
    <state id="on">
      <onentry><send id="${id}" event="${event}" delay="2d"/></onentry>
      <transition event="${event}" target="rung"/><transition event="stop"><cancel sendid="${id}"/></transition>
    </state><state id="rung"/>`;

  test('a send that the new chart would not handle needs mapTimers', async () => {
    const { w, migrateAll } = await started(ringing('ring'));
    await expect(migrateAll(ringing('chime'))).rejects.toThrow(/pending ring: .*mapTimers/);
    await migrateAll(ringing('chime'), { mapTimers: { ring: 'chime' } });
    await w.node.runFor(DAY);
    expect(await w.in(actor)).toEqual(['rung']);
  });

  test('a send whose name is computed refuses only the actor that has it', async () => {
    const { migrateAll } = await started(
      ringing('ring').replace('event="ring" delay', `eventexpr="'ring'" delay`),
    );
    expect((await migrateAll(ringing('chime'))).refused).toMatchObject([
      { address: actor, code: 'unclear-timer' },
    ]);
  });

  test('a send can be cancelled by the id that the new chart gives it', async () => {
    const { w, migrateAll } = await started(ringing('ring'));
    await migrateAll(ringing('ring', 'u'));
    await w.node.send(actor, 'stop');
    expect(await w.node.pendingTimers()).toEqual([]);
  });

  const ticking = (name, event, period) => `
    <datamodel><data id="days" expr="[]"/></datamodel>
    <state id="on">
      <onentry>${period && `<vt:reminder name="${name}" event="${event}" period="${period}"/>`}</onentry>
      <transition event="${event}"><script>days.push(Date.now() / ${DAY})</script></transition>
      <transition event="stop"><vt:reminder name="${name}" cancel="true"/></transition>
    </state>`;

  test.each([
    ['name', ticking('s', 'tick', '2d'), [2, 4, 6]],
    ['event', ticking('r', 'tock', '2d'), [2, 4, 6]],
    ['period', ticking('r', 'tick', '3d'), [2, 5]],
  ])('a reminder follows a new %s', async (_, next, days) => {
    const { w, migrateAll } = await started(ticking('r', 'tick', '2d'));
    await migrateAll(next);
    await w.node.runFor(5 * DAY);
    await w.node.send(actor, 'stop');
    expect([await w.data(actor), await w.node.pendingTimers()]).toEqual([{ days }, []]);
  });

  test('a reminder that the new chart never sets needs mapTimers', async () => {
    const { w, migrateAll } = await started(ticking('r', 'tick', '2d'));
    await expect(migrateAll(ticking('r', 'tick', ''))).rejects.toThrow(/mapTimers/);
    await migrateAll(ticking('r', 'tick', ''), { mapTimers: { tick: null } });
    expect(await w.node.pendingTimers()).toEqual([]);
  });
});

describe('constants', () => {
  const using = (script, read, change = '') =>
    yaml({
      data: { amount: 1, result: 0 },
      script,
      states: {
        on: {
          on: { change: { actions: { script: change } }, read: { actions: { assign: { result: read } } } },
        },
      },
    });
  const resultOf = async (w) => (await w.node.send(actor, 'read'), (await w.data(actor)).result);

  test.each([
    ['const VAT = 19', 'const VAT = 21', 'VAT', '', 21],
    [
      'const f = new Intl.NumberFormat("en")',
      'const f = new Intl.NumberFormat("de")',
      'f.format(1.5)',
      '',
      '1,5',
    ],
    ['var f = 0', 'var f = 1', 'f.format(1.5)', 'f = new Intl.NumberFormat("de")', '1,5'],
    ['var rate = 19', 'var rate = 21', 'rate', '', 19],
    ['const fee = amount * 2', 'const fee = amount * 3', 'fee', '', 30],
    ['const first = amount', 'const first = amount, more = 1', 'first', 'amount = 99', 10],
    ['const seen = []', 'const seen = [], more = 1', 'seen.length', 'seen.push(1)', 1],
    [
      'const luck = Math.random(); var copy = luck',
      'const luck = Math.random(); var copy',
      'luck === copy',
      '',
      true,
    ],
    [
      'const m = { f: () => 1 }, api = { m }',
      'const m = { f: () => 2 }, api = { m }',
      'api.m === m && m.f()',
      '',
      2,
    ],
    ['var m = { f: () => 1 }; function gone() {}', 'var m = { f: () => 2 }', 'm.f()', '', 2],
    [
      'const c = { n: 0, up() { return ++this.n } }',
      '1; const c = { n: 0, up() { return ++this.n } }',
      'c.up()',
      'c.up()',
      2,
    ],
    ['const S = { a: Symbol() }; var s', 'const S = { a: Symbol() }; var s, t', 's === S.a', 's = S.a', true],
  ])('from `%s` to `%s`, %s is right after `%s`', async (first, next, read, change, result) => {
    const { w, migrateAll } = await started(using(first, read, change), ['change'], { amount: 10 });
    expect((await migrateAll(using(next, read), { transform: (data) => ({ ...data }) })).refused).toEqual([]);
    expect(await resultOf(w)).toBe(result);
  });

  test.each([
    ['T.a.n = 5', { keepConstants: ['T'] }, 5],
    ['T.a.n = 5', { transform: ({ result }) => ({ result }) }, 2],
    ['held = T.a', { transform: (data) => ({ ...data, held: undefined }) }, 2],
    ['held = T.a', { transform: (data) => ({ ...data, T: { a: { n: 7 } } }) }, 7],
  ])('one that is redefined after `%s` needs a decision', async (change, mapping, result) => {
    const table = (n) => using(`const T = { a: { n: ${n} } }; var held`, 'T.a.n', change);
    const { w, migrateAll } = await started(table(1), ['change']);
    expect((await migrateAll(table(2))).refused[0].message).toMatch(/gives T another value.*keepConstants/);
    await migrateAll(table(2), mapping);
    expect(await resultOf(w)).toBe(result);
  });

  test('a transform may drop what cannot be stored', async () => {
    const { w, migrateAll } = await started(using('var cache = new WeakMap()', '1'));
    const next = using('', 'typeof cache');
    expect((await migrateAll(next)).refused[0].message).toMatch(/WeakMap at cache.*transform/);
    await migrateAll(next, { transform: ({ result }) => ({ result, key: Buffer.from('k') }) });
    expect(await resultOf(w)).toBe('undefined');
  });

  test("a what-if replay goes on from a fork with the candidate's constants and functions", async () => {
    const { w } = await started(using('const f = () => 1', 'f()'));
    const address = at('subject', 'fork');
    await w.node.fork(actor, 1, address);
    await w.node.send(address, 'read');
    const { divergences } = await w.node.whatIf(using('const f = () => 2', 'f()'), { address });
    expect(divergences).toMatchObject([{ position: 2, message: expect.stringContaining('result') }]);
  });
});
