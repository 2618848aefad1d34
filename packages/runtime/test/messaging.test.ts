import { expect, test } from 'vitest';
import { AskFailedError, AskTimeoutError, LocalTransport, StoreMailboxes, UndeliverableError } from 'vertep';
import { COUNTER, RECORDER, at, chart, typeOf, world, wrap } from './world.js';

const BUYER = `
  <datamodel><data id="price"/></datamodel>
  <state id="idle"><transition event="quote" target="quoting"/></state>
  <state id="quoting">
    <vt:request target="${at('pricer', 'b')}" event="price.get" timeout="5s" reply="priced" ontimeout="failed"/>
    <transition event="ping"/>
  </state>
  <state id="priced"><onentry><assign location="price" expr="_event.data.price"/></onentry></state>
  <state id="failed"><transition event="quote" target="quoting"/></state>`;
const REPLY = '<send event="vt:reply" targetexpr="_event.origin"><content expr="({price: 42})"/></send>';
const pricer = (replies) => `<state id="s"><transition event="price.get">${replies}</transition></state>`;
const SLOW_PRICER = `
  <datamodel><data id="open" expr="[]"/></datamodel>
  <state id="s">
    <transition event="price.get"><script>open.push(_event.correlationid)</script></transition>
    <transition event="answer"><send event="vt:reply" targetexpr="open.shift()"><content expr="({price: _event.data})"/></send></transition>
  </state>`;
const buyer = at('buyer');

test('a request is answered once, and its timeout is cancelled', async () => {
  const w = await world({ buyer: BUYER, pricer: pricer(REPLY + REPLY) });
  await w.node.send(buyer, 'quote');
  await w.node.runFor(10_000);
  expect(await w.node.state(buyer)).toMatchObject({
    configuration: ['priced'],
    data: { price: 42 },
    position: 2,
  });
  expect(await w.reasons(buyer)).toEqual([['vt:reply', 'late-reply']]);
  const [{ input }] = await w.node.journal(at('pricer', 'b'));
  expect(input).toMatchObject({
    origin: buyer,
    correlationId: expect.stringContaining(`${buyer}/request/1.0.`),
  });
});

test('a request times out across a restart, and its late reply does not answer the next', async () => {
  const w = await world({ buyer: BUYER, pricer: SLOW_PRICER });
  await w.node.send(buyer, 'quote');
  expect((await w.node.send(buyer, 'ping')).outcome).toBe('journaled');
  await w.restart({}, { downMs: 6000 });
  expect(await w.in(buyer)).toEqual(['failed']);
  await w.node.send(buyer, 'quote');
  await w.restart();
  for (const price of [1, 2]) await w.node.send(at('pricer', 'b'), { name: 'answer', data: price });
  await w.node.runUntilIdle();
  expect(await w.data(buyer)).toEqual({ price: 2 });
  expect(await w.reasons(buyer)).toEqual([['vt:reply', 'late-reply']]);
});

test('ask gives the reply, the error or a timeout', async () => {
  const refuser = pricer('<send event="error.sold-out" targetexpr="_event.origin"/>');
  const w = await world({ pricer: pricer(REPLY), slow: SLOW_PRICER, refuser });
  expect(await w.node.ask(at('pricer'), 'price.get', { timeoutMs: 1000 })).toEqual({ price: 42 });
  await expect(w.node.ask(at('refuser'), 'price.get')).rejects.toThrow(AskFailedError);
  const late = w.node.ask(at('slow'), 'price.get', { timeoutMs: 1000 }).catch((error) => error);
  await w.node.runFor(1000);
  expect(await late).toBeInstanceOf(AskTimeoutError);
});

const CLERK = `
  <datamodel><data id="done" expr="[]"/></datamodel>
  <state id="busy" vt:defer="order.*"><transition event="finish" target="idle"/><transition event="ping"/></state>
  <state id="idle"><transition event="order.*" target="busy"><script>done.push(_event.data)</script></transition></state>`;
const clerk = at('clerk');

test.each(['memory', 'tiramemsu'])(
  'deferred messages are durable and keep their order, on %s',
  async (store) => {
    const w = await world({ clerk: CLERK }, { store });
    for (const [data, name] of ['order.a', 'order.b', 'order.a'].entries()) {
      expect(await w.node.send(clerk, { name, data }, { id: `m${data}` })).toEqual({
        messageId: `m${data}`,
        outcome: 'queued',
      });
    }
    await w.node.send(clerk, 'finish');
    await w.restart();
    expect((await w.node.send(clerk, 'order.b', { id: 'm1' })).outcome).toBe('duplicate');
    for (let i = 0; i < 3; i++) await w.node.send(clerk, 'finish');
    await w.node.runUntilIdle();
    expect(await w.data(clerk)).toEqual({ done: [0, 1, 2] });
    expect(await w.storage.tasks(clerk, 'mail')).toEqual([]);
  },
);

test('a deliverable message touches none of 10,000 deferred ones, and more are refused at the limit', async () => {
  const w = await world({ clerk: CLERK }, { limits: { deferredMessages: 10_000 } });
  await Promise.all(
    Array.from({ length: 10_000 }, (_, data) => w.node.send(clerk, { name: 'order.new', data })),
  );
  await expect(w.node.send(clerk, 'order.new')).rejects.toMatchObject({ limit: 'deferredMessages' });
  const commit = w.storage.commit.bind(w.storage);
  const writes = [];
  w.storage.commit = (batch) => (writes.push(...batch), commit(batch));
  expect((await w.node.send(clerk, 'ping')).outcome).toBe('journaled');
  expect(writes.map(({ entries, putTasks = [] }) => [entries.length, putTasks.length])).toEqual([[1, 0]]);
});

test.each([
  ['', 'dead-letter', [['what', 'unhandled']], 'on'],
  ['vt:unhandled="discard"', 'journaled', [], 'on'],
  ['vt:unhandled="error"', 'journaled', [], 'puzzled'],
])('the unhandled policy %j', async (attribute, outcome, letters, state) => {
  const w = await world({
    a: chart(
      '<state id="on"><transition event="error.unhandled" target="puzzled"/></state><state id="puzzled"/>',
      attribute,
    ),
  });
  expect(await w.node.send(at('a'), 'what')).toMatchObject({ outcome, configuration: [state] });
  expect(await w.reasons(at('a'))).toEqual(letters);
});

test('a dead letter is redriven once, under a new id', async () => {
  const w = await world({
    door: '<state id="shut"><transition event="open" target="ajar"/></state><state id="ajar"><transition event="enter" target="in"/></state><final id="in"/>',
  });
  const door = at('door');
  await w.node.send(door, { name: 'enter', data: 7 }, { id: 'early' });
  expect(await w.node.deadLetters(door)).toMatchObject([
    { messageId: 'early', event: { name: 'enter', data: 7 }, time: 0 },
  ]);
  await w.node.send(door, 'open');
  await Promise.all([w.node.redrive(door, 'early'), w.node.redrive(door, 'early')]);
  await w.node.runUntilIdle();
  expect(await w.node.state(door)).toMatchObject({ status: 'done', configuration: ['in'], position: 3 });
  await expect(w.node.redrive(door, 'early')).rejects.toMatchObject({ code: 'no-such-dead-letter' });
  expect((await w.node.send(door, 'enter', { id: 'early' })).outcome).toBe('duplicate');
  expect((await w.node.send(door, 'open')).outcome).toBe('dead-letter');
  expect(await w.reasons(door)).toEqual([['open', 'terminated']]);
});

test.each([
  [
    'a loop inside try',
    '<transition event="bad"><script>count = 99; try { while (true) {} } catch {}</script></transition>',
  ],
  [
    'an eventless cycle',
    '<transition event="bad"><assign location="count" expr="-1"/></transition><transition cond="count === -1" target="on"/>',
  ],
])('%s makes a dead letter, and the next message is handled', async (_, transitions) => {
  const w = await world(
    { counter: COUNTER.replace('</state>', `${transitions}</state>`) },
    { limits: { scriptSteps: 10_000, microsteps: 1000 } },
  );
  const receipts = Promise.all(['add', 'bad', 'add'].map((name) => w.node.send(at('counter'), name)));
  await w.node.runFor(5000);
  expect((await receipts).map(({ outcome }) => outcome)).toEqual(['journaled', 'dead-letter', 'journaled']);
  expect(await w.data(at('counter'))).toEqual({ count: 2 });
  expect(w.logs.filter((line) => line.includes('A turn failed'))).toHaveLength(3);
  await w.node.redrive(at('counter'), (await receipts)[1].messageId);
  await w.node.runFor(5000);
  expect(await w.reasons(at('counter'))).toEqual([['bad', 'poison']]);
});

test.each(['memory', 'tiramemsu'])(
  'on %s, a message that another node has made a dead letter is not applied as well',
  async (store) => {
    const costly =
      '<transition event="costly"><script>for (let i = 0; i !== 10000; i++) count++</script></transition>';
    const w = await world(
      { counter: COUNTER.replace('</state>', `${costly}</state>`) },
      { store, limits: { scriptSteps: 1000 }, maxAttempts: 1 },
    );
    const [strict, inner, counter] = [w.node, w.storage, at('counter')];
    await strict.send(counter, 'add');
    let rival;
    const storage = wrap(inner, {
      async commit(writes) {
        await (rival ??= strict.send(counter, 'costly', { id: 'm' }));
        return inner.commit(writes);
      },
    });
    const lenient = await w.open({ storage, limits: {} });
    expect((await lenient.send(counter, 'costly', { id: 'm' })).outcome).toBe('duplicate');
    await expect(rival).resolves.toMatchObject({ outcome: 'dead-letter' });
    expect(await w.data(counter)).toEqual({ count: 1 });
  },
);

const RELAY = `<state id="on">
  <transition event="go"><foreach array="_event.data" item="each"><send eventexpr="each[1]" targetexpr="each[0]"/></foreach></transition>
  <transition event="error.communication" target="cut"/>
</state><state id="cut"/>`;

test('an unresolvable target gives error.communication and a dead letter, which can be redriven', async () => {
  const w = await world({ relay: RELAY });
  await w.node.send(at('relay'), { name: 'go', data: [[at('log'), 'hi']] });
  await w.node.runUntilIdle();
  expect(await w.in(at('relay'))).toEqual(['cut']);
  const [letter] = await w.node.deadLetters(at('relay'));
  expect(letter).toMatchObject({ reason: 'undeliverable', to: at('log') });
  await w.node.registerType(typeOf('log'), chart(RECORDER));
  await w.node.redrive(at('relay'), letter.messageId);
  await w.node.runUntilIdle();
  expect(await w.inputs(at('log'))).toEqual(['hi']);
});

test('through a plugged-in resolver and transport, order holds across refusals and a stuck receiver delays no other', async () => {
  const arrived = [];
  let refusals = 2;
  const deliver = async ({ to, message }) => {
    if (to === 'pigeon:lost') throw new UndeliverableError('No such loft.');
    if (to === 'pigeon:stuck' || (message.name === 'first' && refusals-- > 0)) throw new Error('Not now.');
    arrived.push(`${to} ${message.name}`);
  };
  const setUp = (node) => {
    node.registerTransport({ types: ['pigeon'], deliver });
    node.registerResolver('pigeon', {
      resolve: (address) => ({ transport: 'pigeon', address: address.replace('alias', 'a') }),
    });
  };
  const w = await world({ relay: RELAY }, { setUp });
  const data = [
    ['pigeon:stuck', 'x'],
    ['pigeon:a', 'first'],
    ['pigeon:alias', 'second'],
    ['pigeon:b', 'other'],
    ['pigeon:lost', 'y'],
  ];
  await w.node.send(at('relay'), { name: 'go', data });
  await w.node.runFor(10_000);
  expect(arrived).toEqual(['pigeon:b other', 'pigeon:a first', 'pigeon:a second']);
  expect((await w.node.unsent(at('relay'))).map(({ to }) => to)).toEqual(['pigeon:stuck']);
  expect(await w.reasons(at('relay'))).toEqual([['y', 'undeliverable']]);
});

test.each([{ mailboxes: new StoreMailboxes() }, { mailboxesForScheme: { https: new StoreMailboxes() } }])(
  'a stored mailbox outlives the process',
  async (settings) => {
    const w = await world({ log: RECORDER });
    await w.restart({ ...settings, crashAt: 'before-append' });
    const receipts = await Promise.all(['a', 'b', 'a'].map((id) => w.node.send(at('log'), id, { id })));
    expect(receipts.map(({ outcome }) => outcome)).toEqual(['queued', 'queued', 'duplicate']);
    await w.node.runUntilIdle();
    await w.restart();
    expect(await w.inputs(at('log'))).toEqual(['a', 'b']);
  },
);

test('a placement can hold an actor, send it elsewhere, or run it here', async () => {
  const w = await world({ log: RECORDER });
  const forwarded = [];
  let location = { kind: 'hold' };
  const host = w.node.setPlacement({ locate: () => location });
  expect((await w.node.send(at('log'), 'held')).outcome).toBe('queued');
  location = {
    kind: 'remote',
    deliver: async ({ message }) => (
      forwarded.push(message.name),
      { messageId: message.messageId, outcome: 'journaled' }
    ),
  };
  await w.node.send(at('log'), 'away');
  await w.node.runUntilIdle();
  expect([forwarded, await w.inputs(at('log'))]).toEqual([['away'], []]);
  location = { kind: 'local' };
  host.wake();
  await w.node.send(at('log'), 'here');
  expect(await w.inputs(at('log'))).toEqual(['held', 'here']);
});

test('a LocalTransport carries sends to a node on another storage', async () => {
  const far = await world({ counter: COUNTER });
  const sender = `<state id="on"><transition event="go">
    <send type="far" target="${at('counter')}" event="add"/>
  </transition></state>`;
  const setUp = (node) => node.registerTransport(new LocalTransport(far.node, ['far']));
  const near = await world({ sender }, { setUp });
  await near.node.send(at('sender'), 'go');
  await near.node.runUntilIdle();
  const [entry] = await far.node.journal(at('counter'));
  expect(entry.input).toMatchObject({ name: 'add', origin: at('sender') });
  expect(await near.node.unsent(at('sender'))).toEqual([]);
});

test('a node tells where it is in its life', async () => {
  const { node } = await world({});
  expect(node.status).toBe('started');
  await node.close();
  expect(node.status).toBe('closed');
});
