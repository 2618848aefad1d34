import { compile, fromXState, setup as typed, start } from 'vertep';
import { describe, expect, test } from 'vitest';
import {
  assign,
  createActor,
  createMachine,
  fromPromise,
  fromTransition,
  raise,
  sendTo,
  setup,
} from 'xstate';
import { ADDRESS, TYPE, hosting } from './harness.js';

const promise = fromPromise(async () => 1);

describe('before any actor runs', () => {
  test('custom logic that starts something is refused with its place', () => {
    const wrapped = { ...promise, transition: (...args) => promise.transition(...args) };
    const child = createMachine({ initial: 'a', states: { a: { invoke: { src: wrapped } } } });
    expect(() => fromXState(child)).toThrow('at `a.invoke[0]`: custom actor logic');
    expect(() => fromXState(setup({ actors: { child } }).createMachine({}))).toThrow(
      'at `child/a.invoke[0]`',
    );
  });

  test('a machine that starts itself is refused', () => {
    const machine = setup({ actors: {} }).createMachine({});
    machine.implementations.actors.again = machine;
    expect(() => fromXState(machine)).toThrow('at `actors.again`: a machine that starts itself');
  });

  test.each([
    [{ context: { client: new URL('urn:a') } }, 'at `context`: Cannot store an instance of URL at $.client'],
    [
      { entry: { type: 'named', params: { done() {} } } },
      'at `(machine).entry[0].params`: Cannot store a function',
    ],
    [{ invoke: { src: promise, input: { done() {} } } }, 'at `(machine).invoke[0].input`'],
    [{ exit: raise({ type: 'a', done() {} }, { delay: 1 }) }, 'at `(machine).exit[0].event`'],
    [{ entry: sendTo(createActor(createMachine({})), { type: 'a' }) }, 'was not started by this machine'],
  ])('a value in the machine that cannot be stored is refused with its place (%#)', async (config, cause) => {
    await expect(hosting(setup({ actions: { named() {} } }).createMachine(config))).rejects.toThrow(cause);
  });

  test('what is no machine, and bad options of jobs, are refused', async () => {
    const machine = setup({ actors: { charge: promise } }).createMachine({});
    expect(() => fromXState(promise)).toThrow('takes a machine of XState 5');
    expect(() => fromXState(machine, { jobs: { charg: {} } })).toThrow(/`charg`.*charge/);
    expect(() => fromXState(machine, { jobs: { charge: { retries: 3 } } })).toThrow('retries');
    const { node } = await hosting(undefined);
    const chart = fromXState(machine, { jobs: { charge: { retry: { maxAttempts: 0 } } } });
    await expect(node.registerType(TYPE, chart)).rejects.toThrow('maxAttempts');
    await expect(node.send(ADDRESS, 'go')).rejects.toThrow('registerType');
  });

  test('its chart runs neither in the pure step nor inside a typed chart', () => {
    const chart = fromXState(createMachine({}));
    expect(() => start(compile(chart), { sessionId: ADDRESS, time: 0, seed: 0 })).toThrow('registerType');
    expect(() => typed({}).chart({ states: { a: { invoke: { chart } } } })).toThrow('cannot be invoked');
  });

  test('a spawn takes `input` for a machine, and `data` for a chart', async () => {
    const { node } = await hosting(createMachine({}));
    await node.registerType('urn:test:typed', typed({}).chart({ states: { a: {} } }));
    await expect(node.spawn(ADDRESS, { data: { a: 1 } })).rejects.toThrow('takes `input` or `snapshot`');
    await expect(node.spawn('urn:test:typed/1', { input: 1 })).rejects.toThrow('takes `data`');
    await expect(node.send('urn:test:typed/1', 'two words')).rejects.toThrow('no spaces');
  });
});

describe('a turn is rolled back, with the cause', () => {
  const outsider = createActor(createMachine({ id: 'outsider' }), { id: 'outsider' });
  const cyclic = {};
  cyclic.self = cyclic;
  const child = createMachine({ on: { poke: { actions: assign({ url: () => new URL('urn:a') }) } } });

  test.each([
    ['an assign that throws', assign(() => JSON.parse('{')), 'JSON'],
    [
      'a function in the context',
      assign({ deep: () => ({ callback() {} }) }),
      'a function at data.deep.callback',
    ],
    [
      'an instance in the context of a child',
      sendTo('child', { type: 'poke' }),
      'in `child`: Cannot store an instance of URL at data.url',
    ],
    ['a cycle in the context', assign({ cyclic: () => cyclic }), 'contains itself'],
    [
      'a foreign actor in the context',
      assign({ outsider: () => outsider }),
      '`outsider` was not started by this machine',
    ],
    [
      'a send to a foreign actor',
      sendTo(() => outsider, { type: 'hi' }),
      '`outsider` was not started by this machine',
    ],
    [
      'a spawn of nameless logic',
      assign({ ref: ({ spawn }) => spawn(promise, { id: 'p' }) }),
      'spawns `p` from logic that has no name',
    ],
    ['a subscription', assign(({ self }) => (self.subscribe(() => {}), {})), '`subscribe` was called'],
    [
      'a function in the params of an action',
      { type: 'named', params: () => ({ done() {} }) },
      'in the action `named`: Cannot store a function',
    ],
    [
      'a function in a delayed event',
      sendTo('child', () => ({ type: 'x', done() {} }), { delay: 1 }),
      'in the delayed event x',
    ],
    ['a cycle of sends', sendTo(({ self }) => self, { type: 'go' }), 'more than 500 microsteps'],
  ])('for %s', async (_, action, cause) => {
    const machine = setup({ actors: { child }, actions: { named() {} } }).createMachine({
      context: { count: 0 },
      invoke: { id: 'child', src: 'child', onError: {} },
      on: {
        go: { actions: [assign({ count: 100 }), action] },
        add: { actions: assign({ count: ({ context }) => context.count + 1 }) },
      },
    });
    const { thing } = await hosting(machine, { errors: 'continue', node: { limits: { microsteps: 500 } } });
    await thing.send('add');
    const receipt = await thing.send('go');
    expect([receipt.outcome, receipt.errors[0].message]).toEqual([
      'dead-letter',
      expect.stringContaining(cause),
    ]);
    await thing.send('add');
    expect((await thing.state()).data).toEqual({ count: 2 });
  });

  test('for a reducer that sends to itself for ever', async () => {
    const src = fromTransition((_, event, { self }) => self.send(event), undefined);
    const machine = createMachine({
      invoke: { id: 'echo', src },
      on: { go: { actions: sendTo('echo', { type: 'a' }) } },
    });
    const { thing } = await hosting(machine, { node: { limits: { microsteps: 500 } } });
    expect((await thing.send('go')).errors[0].message).toContain('more than 500 microsteps');
  });

  test('for a timer, whose redrive leaves a later timer of its id cancellable', async () => {
    let isBroken = true;
    const after = { 10: { target: 'b', actions: assign(() => (isBroken ? JSON.parse('{') : {})) } };
    const states = { a: { after, on: { again: { target: 'a', reenter: true } } }, b: {} };
    const { node, thing } = await hosting(createMachine({ initial: 'a', states }));
    await thing.spawn();
    await node.runFor(10);
    await thing.send('again');
    isBroken = false;
    await node.redrive(ADDRESS, (await node.deadLetters(ADDRESS))[0].messageId);
    await node.runUntilIdle();
    expect([(await thing.state()).configuration, await node.pendingTimers()]).toEqual([['b'], []]);
  });

  test('for data that has a `type` of its own, and for an event that would stop the actor', async () => {
    const { thing } = await hosting(createMachine({}));
    expect((await thing.send({ name: 'a', data: { type: 'a' } })).outcome).toBe('journaled');
    expect((await thing.send({ name: 'a', data: { type: 'b' } })).errors[0].message).toContain('has `type`');
    expect((await thing.send('xstate.stop')).errors[0].message).toContain('terminate');
  });

  test('for a start that lacks its input, which a spawn can then give', async () => {
    const { thing } = await hosting(createMachine({ context: ({ input }) => ({ name: input.name }) }));
    expect((await thing.send('a')).outcome).toBe('dead-letter');
    await thing.spawn({ input: { name: 'c7' } });
    expect((await thing.state()).data).toEqual({ name: 'c7' });
  });
});
