import { expect, onTestFinished, test, vi } from 'vitest';
import { Shell, StoreMailboxes, createNode, readScxml, readYaml } from 'vertep';
import { COUNTER, RECORDER, at, chart, typeOf, world } from './world.js';

test('a span of virtual time that is not a finite number is refused, and the clock stays', async () => {
  const { node, clock } = await world({});
  await expect(node.runFor(Infinity)).rejects.toMatchObject({ code: 'invalid-argument' });
  for (const ms of [Infinity, NaN, '5s']) expect(() => clock.advance(ms)).toThrow(/finite number/);
  expect(() => Shell.virtualTime(new Date())).toThrow(/startMs/);
  expect(clock.now()).toBe(0);
});

test('a misspelt or misplaced option is refused, not ignored', async () => {
  const w = await world({ counter: COUNTER });
  const { node } = w;
  const counter = at('counter');
  const calls = [
    [() => node.send(counter, 'add', 'id-1'), /an object: \{ id \}/],
    [() => node.send(counter, 'add', { messageId: 'id-1' }), /no option `messageId`/],
    [() => node.ask(counter, 'add', { timeout: 5 }), /timeoutMs/],
    [() => node.spawn(counter, { count: 4 }), /no option `count`/],
    [() => node.spawn(counter, { data: null }), /must be an object/],
    [() => node.find({ state: 'on' }), /no option `state`/],
    [() => node.find({ after: { address: counter } }), /last `address`/],
    [() => node.registerWorker('urn:w', undefined, () => 1), /poolSize/],
    [() => node.registerWorker('urn:w', { poolSize: 1, retry: { attempts: 5 } }, () => 1), /maxAttempts/],
    [() => node.registerMigration({ iri: 'urn:m', from: 'a', to: 'b', renames: {} }), /renameStates/],
    [() => createNode({ storage: w.storage, shell: Shell.virtualTime() }), /the `shell` of/],
    [() => createNode({ storage: w.storage, logger: {} }), /info, warn and error/],
    [() => createNode({ storage: w.storage, fencing: 5 }), /scope, epoch/],
    [() => readScxml(Buffer.from('<scxml/>')), /utf8/],
    [() => readYaml(undefined), /utf8/],
  ];
  for (const [call, message] of calls) {
    await expect(async () => call()).rejects.toMatchObject({
      code: 'invalid-argument',
      message: expect.stringMatching(message),
    });
  }
  expect(await node.find()).toEqual([]);
});

test('what cannot work is refused when it is registered, not when it is first used', async () => {
  const { node } = await world({});
  const type = typeOf('counter');
  const calls = [
    [() => node.registerResolver('x', () => undefined), 'invalid-resolver'],
    [() => node.registerTransport({ types: ['x'] }), 'invalid-transport'],
    [() => node.registerType(type, chart(COUNTER), { events: { add: () => true } }), 'invalid-schema'],
    [() => node.spawn(undefined), 'invalid-address'],
    [() => node.receive(), 'invalid-event'],
  ];
  for (const [call, code] of calls) await expect(async () => call()).rejects.toMatchObject({ code });
  await expect(node.registerType(type, { chart: chart(COUNTER), warnings: [] })).rejects.toThrow(
    /the `chart` of/,
  );
});

test('among many timers, a cancel takes those of its id, in due order, also after a restore', async () => {
  const w = await world(
    {
      alarms: `<state id="on">
        <transition event="arm"><send event="ring" id="shared" delayexpr="_event.data + 'ms'"/></transition>
        <transition event="other"><send event="ring" delay="1h"/></transition>
        <transition event="cancel"><cancel sendid="shared"/></transition>
        <transition event="ring"/>
      </state>`,
    },
    { snapshotInterval: 2 },
  );
  const alarms = at('alarms');
  for (const data of [30, 5, 20, 30]) await w.node.send(alarms, { name: 'arm', data });
  await Promise.all(Array.from({ length: 50 }, () => w.node.send(alarms, 'other')));
  await w.node.runFor(5);
  await w.restart();
  const { position } = await w.node.send(alarms, 'cancel');
  const [entry] = await w.node.journal(alarms, { from: position });
  expect(entry.cancelled).toEqual(['3/timer/0', '1/timer/0', '4/timer/0']);
  expect(await w.node.pendingTimers()).toHaveLength(50);
  expect((await w.node.verify()).divergences).toEqual([]);
});

test('sends keep their order when a validator is asynchronous', async () => {
  const w = await world({});
  const validate = async (ms) => {
    await new Promise((resolve) => setTimeout(resolve, Math.abs(ms)));
    return ms < 0 ? { issues: [{ message: 'negative' }] } : { value: ms };
  };
  const schema = { '~standard': { version: 1, vendor: 'test', validate } };
  await w.node.registerType(typeOf('log'), chart(RECORDER), {
    events: { slow: schema, bad: schema, quick: schema },
  });
  const events = [{ name: 'slow', data: 20 }, 'plain', { name: 'bad', data: -1 }, { name: 'quick', data: 0 }];
  const results = await Promise.allSettled(events.map((event) => w.node.send(at('log'), event)));
  expect(results.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    undefined,
    'invalid-event',
    undefined,
  ]);
  await w.node.send(at('log'), 'last');
  expect(await w.inputs(at('log'))).toEqual(['slow', 'plain', 'quick', 'last']);
});

test('a level that the logger lacks goes to the console', async () => {
  const printed = vi.spyOn(console, 'info').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  const body = `<state id="on"><onentry><log expr="'hello'"/></onentry></state>`;
  const { node } = await world({ talker: body }, { logger: { error: () => {} } });
  await node.spawn(at('talker'));
  expect(printed.mock.calls.flat()).toContain('hello');
});

test.each(['memory', 'tiramemsu'])(
  'closing finishes a spawn, and a send to a stored mailbox, on %s',
  async (store) => {
    const w = await world({ counter: COUNTER }, { store, mailboxes: new StoreMailboxes() });
    await Promise.all([w.node.spawn(at('counter'), { data: { count: 5 } }), w.node.close()]);
    await w.open();
    const [receipt] = await Promise.all([w.node.send(at('counter'), 'add'), w.node.close()]);
    expect(receipt.outcome).toBe('queued');
    await w.restart();
    expect(await w.data(at('counter'))).toEqual({ count: 6 });
  },
);
