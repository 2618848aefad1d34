import { describe, expect, test } from 'vitest';
import { InUseError, MigrateError, MissingVersionError, UnmappedError, chartVersion, fnActor } from 'vertep';
import { COUNTER, RECORDER, at, chart, stores, typeOf, world, wrap } from './world.js';

const CHILD =
  '<scxml version="1.0"><state id="c"><onentry><send event="end" delay="20s"/></onentry><transition event="end"><send event="child.end" target="#_parent"/></transition></state></scxml>';
const payment = (card, { child = CHILD, data = '' } = {}) => `
  <datamodel><data id="amount" expr="30"/><data id="heard" expr="[]"/>${data}</datamodel>
  <state id="all">
    <invoke id="k"><content>${child}</content></invoke>
    <onentry><send event="ring" delay="10s"/><send event="hello" target="${at('log')}"/></onentry>
    <transition event="ring child.end"><script>heard.push(_event.name)</script></transition>
    <transition event="end" target="end"/>
    <state id="paying">
      <history id="h"><transition target="cash"/></history>
      <state id="cash"><transition event="card" target="${card}"/></state>
      <state id="${card}"/>
      <transition event="pause" target="paused"/>
    </state>
    <state id="paused"><transition event="resume" target="h"/></state>
  </state>
  <final id="end"/>`;
const pay = at('pay');
const IRI = 'urn:example:migration:card2';

async function parkedOnV1(store, v2 = payment('card2')) {
  const w = await world({ log: RECORDER, pay: payment('card') }, { store });
  for (const name of ['card', 'pause']) await w.node.send(pay, name);
  const from = w.versions.pay;
  await w.restart({}, { types: { log: RECORDER, pay: v2 } });
  return { w, from, to: w.versions.pay, types: { log: RECORDER, pay: v2 } };
}

describe.each(Object.keys(stores))('on %s', (store) => {
  test('an actor finishes on its version when the code has only the next', async () => {
    const { w, from, to } = await parkedOnV1(store);
    expect((await w.node.send(pay, 'resume')).configuration).toEqual(['card']);
    expect((await w.node.send(at('pay', 'b'), 'card')).configuration).toEqual(['card2']);
    await expect(w.node.removeVersion(from)).rejects.toThrow(InUseError);
    await w.node.send(pay, 'end');
    await w.node.removeVersion(from);
    await w.restart({}, { types: {} });
    expect(await w.node.stateAt(pay, 3)).toMatchObject({ version: from, configuration: ['card'] });
    expect((await w.node.state(at('pay', 'c'))).version).toBe(to);
  });

  test('a migration carries a timer, a child and history over, and replays without its code', async () => {
    const { w, from, to, types } = await parkedOnV1(
      store,
      payment('card2', { data: '<data id="currency" expr="\'EUR\'"/>' }),
    );
    const transform = (data) => ({ ...data, amount: data.amount * 100 });
    w.node.registerMigration({ iri: IRI, from, to, renameStates: { card: 'card2' }, transform });
    await w.node.migrate(pay, IRI);
    await w.restart({}, { types });
    await w.node.runFor(30_000);
    await w.node.send(pay, 'resume');
    const data = { amount: 3000, currency: 'EUR', heard: ['ring', 'child.end'] };
    expect(await w.node.state(pay)).toMatchObject({ version: to, configuration: ['card2'], data });
    expect((await w.node.journal(pay))[2]).toMatchObject({ kind: 'migration', migration: IRI });
    expect(await w.node.find({ inState: 'card2' })).toMatchObject([{ address: pay, version: to }]);
    expect((await w.node.verify()).divergences).toEqual([]);
  });

  test('an actor has been in a state since before its migration', async () => {
    const waiting = (id) => `<state id="outer"><state id="${id}"/></state>`;
    const w = await world({ pay: waiting('card') }, { store });
    w.clock.advance(1000);
    await w.node.spawn(pay);
    w.clock.advance(5000);
    const to = await w.node.registerType(typeOf('pay'), chart(`<state id="top">${waiting('card2')}</state>`));
    w.node.registerMigration({ iri: IRI, from: w.versions.pay, to, renameStates: { card: 'card2' } });
    await w.node.migrate(pay, IRI);
    for (const [inState, enteredAtMs] of Object.entries({ card2: 1000, outer: 1000, top: 6000 }))
      expect(await w.node.find({ inState, enteredBefore: enteredAtMs + 1 })).toMatchObject([{ enteredAtMs }]);
  });

  test('a fork gets the pending timers, and repeats no send', async () => {
    const { w, from } = await parkedOnV1(store);
    const copy = at('pay', 'copy');
    await w.node.fork(pay, 1, copy);
    await w.node.resume(copy);
    await w.node.send(pay, 'end');
    await w.restart({}, { downMs: 30_000, types: {} });
    expect(await w.node.state(copy)).toMatchObject({
      version: from,
      configuration: ['card'],
      data: { heard: ['ring', 'child.end'] },
    });
    expect([await w.inputs(pay), await w.inputs(at('log'))]).toEqual([['card', 'pause', 'end'], ['hello']]);
    await expect(w.node.fork(pay, 1, copy)).rejects.toThrow(/already has entries/);
  });
});

test.each([
  ['an unmapped state', payment('card2'), {}, UnmappedError],
  [
    'a transform that throws',
    payment('card2'),
    { renameStates: { card: 'card2' }, transform: () => JSON.parse('{') },
    MigrateError,
  ],
  [
    'a running child whose chart changed',
    payment('card', { child: CHILD.replace('20s', '9s') }),
    {},
    /running child k/,
  ],
  [
    'a map to an illegal configuration',
    payment('card2'),
    { mapConfiguration: () => ['cash', 'paused'] },
    UnmappedError,
  ],
])('%s refuses the migration, and changes nothing', async (_, v2, migration, error) => {
  const { w, from, to } = await parkedOnV1('memory', v2);
  w.node.registerMigration({ iri: IRI, from, to, ...migration });
  await expect(w.node.migrate(pay, IRI)).rejects.toThrow(error);
  expect(await w.node.send(pay, 'resume')).toMatchObject({ position: 3, configuration: ['card'] });
});

test('renames are checked without listing the configurations of 20 parallel regions', async () => {
  const regions = (name) =>
    `<parallel id="p">${Array.from({ length: 20 }, (_, i) => `<state id="r${i}"><state id="a${i}"><transition event="e${i}" target="${name}${i}"/></state><state id="${name}${i}"/></state>`).join('')}</parallel>`;
  const w = await world({ wide: regions('b') });
  await w.node.send(at('wide'), 'e3');
  const to = await w.node.registerType(typeOf('wide'), chart(regions('c')));
  const renames = Array.from({ length: 20 }, (_, i) => [`b${i}`, `c${i}`]);
  w.node.registerMigration({
    iri: IRI,
    from: w.versions.wide,
    to,
    renameStates: Object.fromEntries(renames.slice(1)),
  });
  await expect(w.node.migrate(at('wide'), IRI)).rejects.toMatchObject({ unmapped: [['b0']] });
  w.node.registerMigration({
    iri: IRI,
    from: w.versions.wide,
    to,
    renameStates: Object.fromEntries(renames),
  });
  await w.node.migrate(at('wide'), IRI);
  expect(await w.in(at('wide'))).toContain('c3');
});

test('a chart can ask for its own migration, and the request survives a crash', async () => {
  const v2 = chart('<state id="new"/>');
  const to = chartVersion(v2);
  const v1 = chart(
    `<state id="old"><transition event="upgrade"><vt:migrate to="${to}" migration="${IRI}"/></transition></state>`,
  );
  const setUp = (node) =>
    node.registerMigration({ iri: IRI, from: chartVersion(v1), to, mapConfiguration: () => ['new'] });
  const w = await world({ app: v1 }, { setUp });
  await w.restart({ crashAt: 'after-ack' });
  await w.node.send(at('app'), 'upgrade');
  await w.restart({}, { types: { app: v2 } });
  expect(await w.node.state(at('app'))).toMatchObject({ version: to, configuration: ['new'], position: 2 });
});

test('all actors of a version are migrated, with a dry run, and a second run takes the rest', async () => {
  const w = await world({ counter: COUNTER });
  await Promise.all(
    Array.from({ length: 300 }, (_, count) => w.node.spawn(at('counter', `${count}`), { data: { count } })),
  );
  const to = await w.node.registerType(typeOf('counter'), chart(COUNTER.replace('id="on"', 'id="up"')));
  const transform = ({ count }) => {
    if (count === 13) throw new Error('unlucky');
  };
  w.node.registerMigration({ iri: IRI, from: w.versions.counter, to, renameStates: { on: 'up' }, transform });
  expect(await w.node.migrateAll(IRI, { dryRun: true })).toMatchObject({
    migrated: 299,
    refused: [{ address: at('counter', '13') }],
  });
  expect(await w.node.find({ inState: 'up' })).toEqual([]);
  const stop = new AbortController();
  await expect(
    w.node.migrateAll(IRI, { signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow(/abort/);
  expect((await w.node.migrateAll(IRI)).migrated).toBeLessThan(200);
  expect(await w.node.find({ inState: 'up', limit: 1000 })).toHaveLength(299);
});

test('a what-if replay names the actors that would have gone differently, and where', async () => {
  const w = await world({ counter: COUNTER });
  for (const key of 'aaabb') await w.node.send(at('counter', key), 'add');
  const capped = chart(
    COUNTER.replace('<transition', '<transition cond="count > 2" target="full"/><transition') +
      '<state id="full"/>',
  );
  const { actors, divergences } = await w.node.whatIf(capped, { type: typeOf('counter') });
  expect([actors, divergences]).toEqual([
    2,
    [{ address: at('counter'), position: 3, message: 'On add it would be in [full], not [on].' }],
  ]);
  expect(await w.in(at('counter'))).toEqual(['on']);
});

test('a version that the store has lost fails activation by name', async () => {
  const { w, from } = await parkedOnV1('memory');
  const versions = async () => (await w.storage.versions()).filter(({ version }) => version !== from);
  await w.restart({ storage: wrap(w.storage, { versions }) }, { types: {} });
  await expect(w.node.send(pay, 'resume')).rejects.toThrow(MissingVersionError);
});

test.each([
  ['<cancel sendid="t"/>', '', /cancel the timers \[\], not \[1\/timer\/0\]/],
  ['expr="1"', 'expr="2"', /invocations \[invoke\/k of job with \{"n":2\}\]/],
])('a what-if replay notices a change to %s', async (old, changed, message) => {
  const subject = `
    <state id="idle">
      <onentry><send id="t" event="ring" delay="1h"/></onentry>
      <transition event="go" target="busy"><cancel sendid="t"/></transition>
    </state>
    <state id="busy"><invoke id="k" type="job"><param name="n" expr="1"/></invoke></state>`;
  const setUp = (node) =>
    node.registerActorKind(
      'job',
      fnActor(() => new Promise(() => {})),
    );
  const w = await world({ subject }, { setUp });
  await w.node.send(at('subject'), 'go');
  expect((await w.node.whatIf(chart(subject))).divergences).toEqual([]);
  expect((await w.node.whatIf(chart(subject.replace(old, changed)))).divergences).toEqual([
    { address: at('subject'), position: 1, message: expect.stringMatching(message) },
  ]);
});

test.each([
  ['event="ping"', 'event="pong"', 1, 'ping would be a dead letter (unhandled).'],
  ['event="ping"', 'event="ping pong"', 2, 'pong would not be a dead letter (unhandled).'],
  ['expr="[1]"', 'expr="[2]"', 1, 'On ping its variable sum in invoke/k would have another value.'],
])('a what-if replay notices %s becoming %s', async (old, changed, position, message) => {
  const subject = `
    <datamodel><data id="helper" expr="() => 1"/></datamodel>
    <state id="on">
      <invoke id="k"><content>
        <scxml version="1.0"><datamodel><data id="sum" expr="[1]"/></datamodel><state id="idle"/></scxml>
      </content></invoke>
      <transition event="ping"/>
    </state>`;
  const w = await world({ subject });
  for (const event of ['ping', 'pong']) await w.node.send(at('subject'), event);
  expect((await w.node.whatIf(chart(subject))).divergences).toEqual([]);
  expect((await w.node.whatIf(chart(subject.replace(old, changed)))).divergences).toEqual([
    { address: at('subject'), position, message },
  ]);
});
