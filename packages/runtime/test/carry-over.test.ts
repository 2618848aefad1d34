import { expect, test } from 'vitest';
import { fnActor, readYaml } from 'vertep';
import { at, chart, typeOf, world } from './world.js';

const actor = at('subject');

async function migrate(w, next, mapping = {}) {
  const from = w.versions.subject;
  const to = await w.node.registerType(typeOf('subject'), typeof next === 'string' ? chart(next) : next);
  w.node.registerMigration({ iri: 'urn:m', from, to, ...mapping });
  await w.node.migrate(actor, 'urn:m');
}

const request = (event, reply) => `<vt:request target="${at('desk')}" event="${event}" reply="${reply}"/>`;
const asking = (requests) => `<state id="asking">${requests}</state><state id="priced"/><state id="taxed"/>`;
const DESK = `
  <datamodel><data id="waiting"/></datamodel>
  <state id="on">
    <transition event="price"><assign location="waiting" expr="_event.correlationid"/></transition>
    <transition event="answer"><send event="vt:reply" targetexpr="waiting"/></transition>
  </state>`;

async function waitingForPrice() {
  const w = await world({ desk: DESK, subject: asking(request('price', 'priced')) });
  await w.node.spawn(actor);
  await w.node.runUntilIdle();
  return w;
}

test.each([
  ['another is put before it', request('tax', 'taxed') + request('price', 'priced')],
  ['its event is renamed', request('price.get', 'priced')],
])('an open request keeps its reply through a migration in which %s', async (_, requests) => {
  const w = await waitingForPrice();
  await migrate(w, asking(requests));
  await w.node.send(at('desk'), 'answer');
  await w.node.runUntilIdle();
  expect(await w.in(actor)).toEqual(['priced']);
});

test('a migration is refused if it is unclear which request is the open one', async () => {
  const w = await waitingForPrice();
  await expect(migrate(w, asking(request('tax', 'taxed') + request('cost', 'priced')))).rejects.toThrow(
    /open request of state asking has no place/,
  );
});

test('an open request is not taken for another that stands in its place', async () => {
  const w = await waitingForPrice();
  await expect(migrate(w, asking(request('tax', 'taxed')))).rejects.toThrow(/open request .* has no place/);
});

test('an open request is told from a twin that is put before it', async () => {
  const w = await waitingForPrice();
  await migrate(w, asking(request('price', 'taxed') + request('price', 'priced')));
  await w.node.send(at('desk'), 'answer');
  await w.node.runUntilIdle();
  expect(await w.in(actor)).toEqual(['priced']);
});

test('the journal and its graph tie a request to its answer', async () => {
  const w = await waitingForPrice();
  await w.node.send(at('desk'), 'answer');
  await w.node.runUntilIdle();
  const [asked, answered] = await w.node.journal(actor);
  expect(asked.sends).toMatchObject([
    { name: 'price', correlationId: expect.stringContaining(`${actor}/request/1.0.`) },
  ]);
  expect(answered.input.answers).toBe(asked.sends[0].correlationId);
  const { rows } = await w.storage.query(`PREFIX vt: <https://w3id.org/vertep/vt#>
    SELECT ?answer { ?entry vt:sent/vt:correlationId ?id . ?answer vt:answers ?id }`);
  expect(rows.map(({ answer }) => answer.value)).toEqual([`${actor}/entry/2`]);
});

const job = (id) =>
  `<invoke id="${id}" type="job"><finalize><assign location="heard" expr="'${id}'"/></finalize></invoke>`;
const invoking = (invokes) => `<datamodel><data id="heard"/></datamodel><state id="on">${invokes}</state>`;

test('a running invocation follows its id through a migration, and is refused another', async () => {
  let finish;
  const result = new Promise((resolve) => (finish = resolve));
  const setUp = (node) =>
    node.registerActorKind(
      'job',
      fnActor(() => result),
    );
  const w = await world({ subject: invoking(job('old')) }, { setUp });
  await w.node.spawn(actor);
  await expect(migrate(w, invoking(job('new')))).rejects.toThrow(/running invocation .* has no place/);
  await migrate(w, invoking(job('new') + job('old')));
  finish();
  await expect.poll(() => w.data(actor)).toEqual({ heard: 'old' });
});

test('an invocation that has failed is over: it takes no event, and holds up no migration', async () => {
  const subject = `<state id="on">
    <invoke id="k" autoforward="true"><content expr="'no chart'"/></invoke><transition event="error"/>
  </state>`;
  const w = await world({ subject });
  await w.node.spawn(actor);
  await w.node.runUntilIdle();
  expect((await w.node.send(actor, 'lost')).outcome).toBe('dead-letter');
  await migrate(w, '<state id="on"/>');
  expect((await w.node.verify()).divergences).toEqual([]);
});

const counting = (more = '') => `
  <state id="first">
    <datamodel><data id="count" expr="0"/>${more}</datamodel>
    <transition event="add" target="first"><assign location="count" expr="count + 1"/></transition>
    <transition event="next" target="second"/>
  </state>
  <state id="second"><datamodel><data id="later" expr="count * 10"/></datamodel></state>`;
const EXTRA = '<data id="extra" expr="7"/>';

test.each([
  ['late', 'late', 20],
  ['early', 'late', 0],
  ['late', 'early', 0],
])('from %s to %s binding, variables keep their values and new ones get theirs', async (from, to, later) => {
  const w = await world({ subject: chart(counting(), `binding="${from}"`) });
  await w.node.send(actor, 'add');
  await migrate(w, chart(counting(EXTRA), `binding="${to}"`));
  await w.node.send(actor, 'add');
  await w.node.send(actor, 'next');
  expect(await w.data(actor)).toEqual({ count: 2, extra: 7, later });
});

const waiting = (id) =>
  readYaml(`states: { '${id}': { after: { 10s: late }, on: { pay: paid } }, late: {}, paid: {} }`).chart;

test.each([
  ['fires', [], 'late'],
  ['is cancelled when the state is left', ['pay'], 'paid'],
])('the `after` timer of a renamed state %s', async (_, events, state) => {
  const w = await world({ subject: waiting('un.paid') }, { store: 'tiramemsu' });
  await w.node.spawn(actor);
  await w.node.runFor(4000);
  await migrate(w, waiting('open.%'), { renameStates: { 'un.paid': 'open.%' } });
  await w.restart({}, { types: {} });
  expect(await w.node.pendingTimers()).toMatchObject([{ event: 'after.open%2E%25.1', dueAtMs: 10_000 }]);
  for (const event of events) await w.node.send(actor, event);
  await w.node.runFor(6000);
  expect(await w.in(actor)).toEqual([state]);
  expect(await w.reasons(actor)).toEqual([]);
  expect((await w.node.verify()).divergences).toEqual([]);
});

const pausing = (history, inner) => `
  <state id="work">
    ${history && `<history id="${history}" type="deep"><transition target="both"/></history>`}${inner}
    <transition event="pause" target="paused"/>
  </state>
  <state id="paused"><transition event="resume" target="${history || 'work'}"/></state>`;
const BOTH = '<parallel id="both"><state id="a"/><state id="b"/></parallel>';
const toA = { mapConfiguration: (ids) => (ids.includes('a') ? ['a'] : ids) };

test.each([
  ['names a state that is gone', pausing('h', '<state id="both"><state id="a"/></state>'), toA],
  ['names states that now exclude each other', pausing('h', BOTH.replaceAll('parallel', 'state')), toA],
  ['has a new id that no rename gives', pausing('other', BOTH), {}],
])('a migration is refused if recorded history %s', async (_, next, mapping) => {
  const w = await world({ subject: pausing('h', BOTH) });
  await w.node.send(actor, 'pause');
  await expect(migrate(w, next, mapping)).rejects.toThrow(/its history state h /);
  expect(await w.node.state(actor)).toMatchObject({ position: 1, version: w.versions.subject });
});

test('a migration may do away with a history state', async () => {
  const w = await world({ subject: pausing('h', BOTH) });
  await w.node.send(actor, 'pause');
  await migrate(w, pausing('', BOTH));
  expect((await w.node.send(actor, 'resume')).configuration).toEqual(['a', 'b']);
});

test('a history state that becomes shallow forgets what was below its children', async () => {
  const inner =
    '<state id="both"><state id="a"><transition event="next" target="b"/></state><state id="b"/></state>';
  const w = await world({ subject: pausing('h', inner) });
  for (const event of ['next', 'pause']) await w.node.send(actor, event);
  await migrate(w, pausing('h', inner).replace('deep', 'shallow'));
  expect((await w.node.send(actor, 'resume')).configuration).toEqual(['a']);
});

test('a migration is refused if the new chart would not hear a running invocation end', async () => {
  const working = (id) =>
    `<state id="${id}"><invoke type="job"/><transition event="done.invoke.${id}" target="end"/></state><state id="end"/>`;
  const setUp = (node) =>
    node.registerActorKind(
      'job',
      fnActor(() => new Promise(() => {})),
    );
  const w = await world({ subject: working('old') }, { setUp });
  await w.node.spawn(actor);
  await expect(migrate(w, working('new'), { renameStates: { old: 'new' } })).rejects.toThrow(
    /done.invoke.old.1/,
  );
});
