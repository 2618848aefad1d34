import { describe, expect, test } from 'vitest';
import { AskFailedError, RolledBackError, StoreMailboxes, fnActor, streamActor } from 'vertep';
import { at, chart, typeOf, world } from './world.js';

const TRANSFER = `
  <datamodel><data id="from" expr="100"/><data id="to" expr="0"/></datamodel>
  <state id="open">
    <transition event="move">
      <assign location="from" expr="from - 10"/>
      <send event="moved" target="${at('bank', 'other')}"/>
      <assign location="to" expr="to + _event.data.n"/>
    </transition>
    <transition event="check" cond="_event.data.n > 1" target="large"/>
    <transition event="check" target="small"/>
    <transition event="moved"/>
  </state>
  <state id="large"/><state id="small"/>`;

/** `use()` fails until the event `mend`. */
const mendable = (states, handlers = '') => `
  <datamodel><data id="tool" expr="null"/><data id="uses" expr="[]"/></datamodel>
  <script>function use() { uses.push(_event.data ?? _event.name); return tool.ready; }</script>
  <state id="top">
    <transition event="mend"><assign location="tool" expr="({ ready: true })"/></transition>
    ${handlers}${states}
  </state>`;
const USE = '<script>use()</script>';
const unhandled = (state) => ({ message: expect.any(String), state, handled: false });

async function mendAndRedrive(w, address) {
  await w.restart();
  await w.node.send(address, 'mend');
  for (const { messageId } of await w.node.deadLetters(address)) await w.node.redrive(address, messageId);
  await w.node.runUntilIdle();
  expect((await w.node.verify()).divergences).toEqual([]);
}

describe.each(['memory', 'tiramemsu'])('on %s', (store) => {
  test('an action that fails changes nothing, and its input is a dead letter with the cause', async () => {
    const w = await world({ bank: TRANSFER }, { store });
    const bank = at('bank');
    const move = { name: 'move', data: { n: 10 } };
    const receipts = await Promise.all([move, 'move', move].map((event) => w.node.send(bank, event)));
    expect(receipts.map(({ outcome }) => outcome)).toEqual(['journaled', 'dead-letter', 'journaled']);
    expect(receipts[0]).not.toHaveProperty('errors');
    expect(receipts[1]).toMatchObject({ position: 2, configuration: ['open'], errors: [unhandled('open')] });
    expect(w.clock.now()).toBe(0);

    await w.restart();
    expect(await w.data(bank)).toEqual({ from: 80, to: 20 });
    expect(await w.inputs(at('bank', 'other'))).toEqual(['moved', 'moved']);
    const { errors } = receipts[1];
    expect(await w.node.deadLetters(bank)).toMatchObject([
      { reason: 'error', detail: `in \`open\`: ${errors[0].message}` },
    ]);
    expect((await w.node.journal(bank))[1]).toMatchObject({ errors, rolledBack: true, sends: [] });
    expect(await w.node.explain(bank, 2)).toMatchObject({ errors, transitions: [] });
    expect((await w.node.verify()).divergences).toEqual([]);
  });
});

test('a guard that fails does not let the next transition through, and the chart still starts', async () => {
  const w = await world({ bank: TRANSFER });
  expect(await w.node.send(at('bank'), 'check')).toMatchObject({
    outcome: 'dead-letter',
    position: 1,
    configuration: ['open'],
  });
  expect(w.logs).toEqual([expect.stringMatching(/^warn: check is rolled back/)]);
});

test('an error that a transition takes shows as handled, and the turn stands', async () => {
  const body = mendable(
    `<state id="a"><transition event="go">${USE}</transition></state>`,
    '<transition event="error.execution"/>',
  );
  const w = await world({ job: body });
  expect(await w.node.send(at('job'), 'go')).toMatchObject({
    outcome: 'journaled',
    errors: [{ state: 'a', handled: true }],
  });
  expect((await w.data(at('job'))).uses).toEqual(['go']);
  expect((await w.node.journal(at('job')))[0].errors).toHaveLength(1);
});

test('`continue` commits the turn, and replay does what the entry says under either choice', async () => {
  const w = await world({ bank: TRANSFER, lax: chart(TRANSFER, 'vt:errors="continue"') });
  await w.node.send(at('bank'), 'move');
  await w.node.registerType(typeOf('bank'), chart(TRANSFER), { errors: 'continue' });
  for (const actor of [at('bank'), at('lax')])
    expect(await w.node.send(actor, 'move')).toMatchObject({
      outcome: 'journaled',
      errors: [unhandled('open')],
    });
  expect((await w.node.verify()).divergences).toEqual([]);
  await w.restart();
  expect(await w.data(at('bank'))).toEqual({ from: 90, to: 0 });
  await expect(w.node.registerType(typeOf('bank'), chart(TRANSFER), { errors: 'ignore' })).rejects.toThrow(
    /one of 'rollback', 'continue'/,
  );
});

test.each([
  ['data', '<datamodel><data id="x" expr="JSON.parse(\'{\')"/></datamodel><state id="a"/>'],
  ['a deferring state', '<state id="a" vt:defer="go"><onentry><script>null.x</script></onentry></state>'],
  [
    'a child',
    '<state id="a"><invoke><content><scxml version="1.0"><state id="c"><onentry><script>null.x</script></onentry></state></scxml></content></invoke></state>',
  ],
])('a start that fails in %s leaves no entry', async (_, body) => {
  const w = await world({ bad: body });
  await expect(w.node.spawn(at('bad'))).rejects.toThrow(RolledBackError);
  const receipt = await w.node.send(at('bad'), 'go', { id: 'm' });
  expect(receipt).toEqual({
    messageId: 'm',
    outcome: 'dead-letter',
    errors: [expect.objectContaining({ handled: false })],
  });
  await expect(w.node.ask(at('bad'), 'go')).rejects.toThrow(receipt.errors[0].message);
  expect(await w.node.journal(at('bad'))).toEqual([]);

  await w.restart(
    {},
    { types: { bad: '<state id="a"><transition event="go" target="b"/></state><state id="b"/>' } },
  );
  await w.node.redrive(at('bad'), 'm');
  await w.node.runUntilIdle();
  expect(await w.in(at('bad'))).toEqual(['b']);
});

test.each([
  ['memory', {}],
  ['stored', { mailboxes: new StoreMailboxes() }],
])('an ask through a %s mailbox fails at once, with the cause', async (_, settings) => {
  const w = await world({ bank: TRANSFER }, settings);
  const error = await w.node.ask(at('bank'), 'move').catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AskFailedError);
  expect(error.message).toContain((await w.node.deadLetters(at('bank')))[0].detail);
});

test('a timer that is rolled back fires once, and does its work when it is redriven', async () => {
  const w = await world({
    job: mendable(`<state id="a"><onentry><send event="due" delay="1s"/></onentry>
      <transition event="due" target="b">${USE}</transition></state><state id="b"/>`),
  });
  await w.node.spawn(at('job'));
  await w.node.runFor(60_000);
  expect(await w.reasons(at('job'))).toEqual([['due', 'error']]);
  await mendAndRedrive(w, at('job'));
  expect(await w.in(at('job'))).toEqual(['b']);
});

test('a reminder goes on ticking', async () => {
  const w = await world({
    job: mendable(`<state id="a"><onentry><vt:reminder name="r" period="1s" event="tick"/></onentry>
      <transition event="tick">${USE}</transition></state>`),
  });
  await w.node.spawn(at('job'));
  await w.node.runFor(2500);
  await w.node.send(at('job'), 'mend');
  await w.node.runFor(1000);
  expect(await w.node.deadLetters(at('job'))).toHaveLength(2);
  expect((await w.data(at('job'))).uses).toEqual(['tick']);
});

test.each([
  ['an actor', at('oracle')],
  ['a worker', 'urn:test:oracle'],
])('the redriven reply of %s still answers its request', async (_, target) => {
  const w = await world(
    {
      job: mendable(`<state id="a"><vt:request target="${target}" event="ask" reply="b"/></state>
        <state id="b"><onentry>${USE}</onentry></state>`),
      oracle:
        '<state id="on"><transition event="ask"><send event="vt:reply" targetexpr="_event.origin"><content expr="42"/></send></transition></state>',
    },
    { setUp: (node) => node.registerWorker('urn:test:oracle', { poolSize: 1 }, async () => 42) },
  );
  await w.node.spawn(at('job'));
  await expect.poll(() => w.reasons(at('job'))).toEqual([['vt:reply', 'error']]);
  await mendAndRedrive(w, at('job'));
  expect(await w.in(at('job'))).toEqual(['b']);
  expect((await w.data(at('job'))).uses).toEqual([42]);
});

describe('the result of a job', () => {
  const INVOKING = mendable(`
    <state id="a"><invoke id="j" type="work"/>
      <transition event="item">${USE}</transition>
      <transition event="again" target="a"/>
      <transition event="done.invoke.j" target="b">${USE}</transition>
    </state><state id="b"/>`);
  const start = async (kind, letters) => {
    const w = await world({ job: INVOKING }, { setUp: (node) => node.registerActorKind('work', kind) });
    await w.node.spawn(at('job'));
    await expect.poll(() => w.node.deadLetters(at('job'))).toHaveLength(letters);
    return w;
  };

  test('is redriven, and the job does not run again', async () => {
    let runs = 0;
    const w = await start(
      fnActor(async () => ++runs),
      1,
    );
    await mendAndRedrive(w, at('job'));
    expect([await w.in(at('job')), (await w.data(at('job'))).uses, runs]).toEqual([['b'], [1], 1]);
  });

  test('is redriven item by item', async () => {
    const w = await start(
      streamActor(async function* () {
        yield* ['x', 'y'].map((data) => ({ name: 'item', data }));
      }),
      3,
    );
    await mendAndRedrive(w, at('job'));
    expect((await w.data(at('job'))).uses).toEqual(['x', 'y', 'done.invoke.j']);
  });

  test('is not taken for the result of a later invocation', async () => {
    let runs = 0;
    const w = await start(
      fnActor(() => (runs++ === 0 ? Promise.resolve('old') : new Promise(() => {}))),
      1,
    );
    await w.node.send(at('job'), 'again');
    await mendAndRedrive(w, at('job'));
    expect(await w.in(at('job'))).toEqual(['a']);
    expect(await w.reasons(at('job'))).toEqual([['done.invoke.j', 'late-reply']]);
  });
});

test("a child's error rolls back its turn, and a restart that fails can be redriven", async () => {
  const w = await world({
    parent: `<state id="a"><invoke id="c" vt:restart="always" vt:restart-backoff="1s"><content><scxml version="1.0">
      <datamodel><data id="n" expr="Date.now() === 1000 ? null.x : 0"/></datamodel>
      <state id="c"><transition event="bump"><script>n++; null.x</script></transition><transition event="end" target="z"/></state>
      <final id="z"/></scxml></content></invoke></state>`,
  });
  const child = `${at('parent')}/invoke/c`;
  await w.node.spawn(at('parent'));
  expect(await w.node.send(child, 'bump')).toMatchObject({ errors: [unhandled('c')] });
  expect(await w.data(child)).toEqual({ n: 0 });
  await w.node.send(child, 'end');
  await w.node.runFor(5000);
  const [, restart] = await w.node.deadLetters(at('parent'));
  expect(restart).toMatchObject({ event: { name: 'vt:restart' }, reason: 'error' });
  await w.node.redrive(at('parent'), restart.messageId);
  await w.node.runUntilIdle();
  expect(await w.in(child)).toEqual(['c']);
  expect((await w.node.verify()).divergences).toEqual([]);
});

test('whatIf reports an input that would now be rolled back, and one that no longer would', async () => {
  const safe = TRANSFER.replace('to + _event.data.n', 'to + (_event.data?.n ?? 0)');
  const w = await world({ bank: TRANSFER, safe });
  for (const name of ['bank', 'safe']) {
    await w.node.send(at(name), 'move');
    await w.node.send(at(name), { name: 'move', data: { n: 1 } });
  }
  const found = async (body, name) =>
    (await w.node.whatIf(chart(body), { address: at(name) })).divergences.map(({ message }) => message);
  expect(await found(TRANSFER, 'bank')).toEqual([]);
  await w.node.send(at('bank'), 'move');
  await w.node.send(at('bank'), { name: 'move', data: { n: 1 } });
  const withFee = TRANSFER.replace('<datamodel>', '<datamodel><data id="fee" expr="10"/>').replace(
    '- 10',
    '- fee',
  );
  expect(await found(withFee, 'bank')).toEqual([]);
  expect(await found(TRANSFER, 'safe')).toEqual([
    expect.stringMatching(/^move would be rolled back: in `open`/),
  ]);
  expect(await found(safe, 'bank')).toEqual(['move would not be rolled back.']);
});
