import { Subject, of } from 'rxjs';
import { NonRetryableError, jobOf } from 'vertep';
import { describe, expect, test } from 'vitest';
import {
  assign,
  createMachine,
  emit,
  enqueueActions,
  fromCallback,
  fromEventObservable,
  fromObservable,
  fromPromise,
  sendTo,
  setup,
} from 'xstate';
import { ADDRESS, hosting, restarted } from './harness.js';

const paying = (charge) =>
  setup({ actors: { charge: fromPromise(charge) } }).createMachine({
    context: { result: undefined },
    initial: 'paying',
    states: {
      paying: {
        invoke: {
          src: 'charge',
          input: { amount: 5 },
          onDone: { target: 'paid', actions: assign({ result: ({ event }) => event.output }) },
          onError: { target: 'failed', actions: assign({ result: ({ event }) => event.error }) },
        },
        on: { cancel: 'failed' },
      },
      paid: {},
      failed: {
        on: { look: { actions: assign({ result: ({ context }) => context.result instanceof TypeError }) } },
      },
    },
  });

const isIn = (thing, state) => async () => expect((await thing.state()).configuration).toEqual([state]);

describe('a promise', () => {
  test('is retried under one idempotency key', async () => {
    const jobs = [];
    const machine = paying(async ({ input, self }) => {
      if (jobs.push(jobOf(self)) < 3) throw new Error('busy');
      return input.amount;
    });
    const { node, thing, until } = await hosting(machine, {
      jobs: { charge: { retry: { maxAttempts: 3 } } },
    });
    await thing.spawn();
    await until(() => node.runFor(1000).then(isIn(thing, 'paid')));
    expect((await thing.state()).data.result).toBe(5);
    expect(jobs.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
    expect(new Set(jobs.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(1);
    expect(jobs[0].address).toBe(ADDRESS);
  });

  test('is not retried after a NonRetryableError', async () => {
    const machine = paying(() => Promise.reject(new NonRetryableError('declined')));
    const { thing, until } = await hosting(machine, { jobs: { charge: { retry: { maxAttempts: 3 } } } });
    await thing.spawn();
    await until(isIn(thing, 'failed'));
  });

  test('runs again after a restart, with its key', async () => {
    const keys = [];
    const machine = paying(({ idempotencyKey }) =>
      keys.push(idempotencyKey) === 1 ? new Promise(() => {}) : 'ok',
    );
    const first = await hosting(machine);
    await first.thing.spawn();
    await first.until(() => expect(keys).toHaveLength(1));
    const { thing, until } = await restarted(first, machine);
    await until(isIn(thing, 'paid'));
    expect(keys[1]).toBe(keys[0]);
  });

  test('has its signal aborted when its state is left, and only then', async () => {
    const signals = [];
    const machine = paying(({ signal }) => (signals.push(signal) === 1 ? new Promise(() => {}) : 'ok'));
    const { things, thing, until } = await hosting(machine);
    await thing.spawn();
    await until(() => expect(signals).toHaveLength(1));
    await thing.send('cancel');
    await things.get('2').spawn();
    await until(isIn(things.get('2'), 'paid'));
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
  });

  test.each([['text'], [{ code: 7, fields: ['a'] }], [undefined]])(
    'that rejects with %o gives the machine that',
    async (thrown) => {
      const { thing, until } = await hosting(paying(() => Promise.reject(thrown)));
      await thing.spawn();
      await until(isIn(thing, 'failed'));
      expect((await thing.state()).data.result).toEqual(thrown);
    },
  );

  test('leaves an error that the context can keep, without the request that it holds', async () => {
    const error = Object.assign(new TypeError('no'), { status: 402, request: { token: 'secret' } });
    const machine = paying(() => Promise.reject(error));
    const first = await hosting(machine);
    await first.thing.spawn();
    await first.until(isIn(first.thing, 'failed'));
    const { thing } = await restarted(first, machine);
    const { result } = (await thing.state()).data;
    expect(result).toEqual({ xstate$$type: 'error', name: 'TypeError', message: 'no', status: 402 });
    await thing.send('look');
    expect((await thing.state()).data.result).toBe(true);
  });

  test('whose rejection nothing takes stays as a failed job, which can be retried', async () => {
    let isDown = true;
    const src = fromPromise(async () => (isDown ? Promise.reject(new Error('down')) : 1));
    const machine = createMachine({ initial: 'a', states: { a: { invoke: { src, onDone: 'b' } }, b: {} } });
    const { node, thing, until } = await hosting(machine);
    await thing.spawn();
    await until(async () => expect(await node.jobs({ status: 'failed' })).toHaveLength(1));
    isDown = false;
    await node.retryJob((await node.jobs())[0].id);
    await until(isIn(thing, 'b'));
  });
});

describe('a callback', () => {
  const echoing = (seen) =>
    setup({
      actors: {
        socket: fromCallback(({ sendBack, receive }) => {
          seen.push('start');
          receive((event) => {
            seen.push(event.type);
            sendBack({ type: 'an echo', of: event.type });
          });
          return () => seen.push('stop');
        }),
      },
    }).createMachine({
      context: { echoes: [] },
      initial: 'open',
      states: {
        open: {
          invoke: { id: 'socket', src: 'socket' },
          exit: sendTo('socket', { type: 'bye' }),
          on: {
            say: { actions: sendTo('socket', ({ event }) => ({ type: event.word })) },
            'an echo': { actions: assign({ echoes: ({ context, event }) => [...context.echoes, event.of] }) },
            close: 'closed',
          },
        },
        closed: { type: 'final' },
      },
    });

  test('gets events in order, the last one too, and starts again after a restart', async () => {
    const seen = [];
    const say = (thing, word) => thing.send({ name: 'say', data: { word } });
    const first = await hosting(echoing(seen));
    await Promise.all([say(first.thing, 'one'), say(first.thing, 'two')]);
    await first.until(async () =>
      expect((await first.storage.read(ADDRESS, 1, 100)).at(-1).input.name).toBe('vt:received'),
    );
    await first.until(async () => expect((await first.thing.state()).data.echoes).toEqual(['one', 'two']));
    const { thing, until, node } = await restarted(first, echoing(seen));
    await say(thing, 'three');
    await until(async () => expect((await thing.state()).data.echoes).toEqual(['one', 'two', 'three']));
    await thing.send('close');
    await until(() => expect(seen).toEqual(['start', 'one', 'two', 'stop', 'start', 'three', 'bye', 'stop']));
    expect(await node.deadLetters(ADDRESS)).toEqual([]);
  });

  test('that throws takes onError', async () => {
    const src = fromCallback(() => JSON.parse('{'));
    const { thing, until } = await hosting(
      createMachine({ initial: 'a', states: { a: { invoke: { src, onError: 'b' } }, b: {} } }),
    );
    await thing.spawn();
    await until(isIn(thing, 'b'));
  });
});

describe('an observable', () => {
  test('gives snapshots, is subscribed to again after a restart, and ends its state', async () => {
    const prices = new Subject();
    const onSnapshot = {
      actions: assign({ seen: ({ context, event }) => [...context.seen, event.snapshot.context] }),
    };
    const machine = createMachine({
      context: { seen: [] },
      initial: 'a',
      states: { a: { invoke: { src: fromObservable(() => prices), onSnapshot, onDone: 'b' } }, b: {} },
    });
    const first = await hosting(machine);
    await first.thing.spawn();
    await first.until(() => expect(prices.observed).toBe(true));
    prices.next(1);
    await first.until(async () => expect((await first.thing.state()).data.seen).toEqual([undefined, 1]));
    const { thing, until } = await restarted(first, machine);
    await until(() => expect(prices.observed).toBe(true));
    prices.next(2);
    prices.complete();
    await until(isIn(thing, 'b'));
    expect((await thing.state()).data.seen).toEqual([undefined, 1, 2]);
  });

  test('of events gives them to its parent', async () => {
    const src = fromEventObservable(() => of({ type: 'go', to: 2 }));
    const go = { guard: ({ event }) => event.to === 2, target: 'b' };
    const { thing, until } = await hosting(
      createMachine({ initial: 'a', states: { a: { invoke: { src }, on: { go } }, b: {} } }),
    );
    await thing.spawn();
    await until(isIn(thing, 'b'));
  });
});

describe('a custom action', () => {
  const acting = (actions) =>
    createMachine({
      context: { count: 0, items: [] },
      on: { go: { actions }, add: { actions: assign({ count: ({ context }) => context.count + 1 }) } },
    });
  const failure = async ({ node, until }) => {
    await until(async () => expect(await node.jobs({ status: 'failed' })).toHaveLength(1));
    return (await node.jobs())[0].lastError.message;
  };

  test('runs after a crash that follows its commit, and never on replay', async () => {
    let runs = 0;
    const machine = acting(() => runs++);
    const first = await hosting(machine, { node: { crashAt: 'after-append' } });
    await expect(first.thing.send('go')).rejects.toThrow('crashed');
    expect(runs).toBe(0);
    const second = await restarted(first, machine);
    await second.until(async () => expect(await second.node.jobs()).toEqual([]));
    const third = await restarted(second, machine);
    await third.thing.send('add');
    await third.node.verify();
    expect(runs).toBe(1);
  });

  test('does not run if its turn is rolled back', async () => {
    let runs = 0;
    const { node, thing } = await hosting(acting([() => runs++, assign(({ event }) => event.no.such)]));
    expect((await thing.send('go')).outcome).toBe('dead-letter');
    expect([await node.jobs(), runs]).toEqual([[], 0]);
  });

  test('can send to its actor, at once or later', async () => {
    const later = {};
    const { thing, until } = await hosting(
      acting(({ self }) => {
        self.send({ type: 'add' });
        later.send = self.send;
      }),
    );
    await thing.send('go');
    await until(async () => expect((await thing.state()).data.count).toBe(1));
    later.send({ type: 'add' });
    await until(async () => expect((await thing.state()).data.count).toBe(2));
  });

  test('that throws fails its job and holds up no other, and its retry sends nothing twice', async () => {
    const seen = [];
    const host = await hosting(
      acting([
        ({ self }) => self.send({ type: 'add' }),
        () => seen.length > 0 || JSON.parse('{'),
        () => seen.push('last'),
      ]),
    );
    await host.thing.send('go');
    expect(await failure(host)).toMatch(
      /In the action at `\(machine\).on.go\[0\].actions\[1\]` of urn:test:thing\/1: .*JSON/,
    );
    expect(host.logged.join()).toContain('has failed');
    await host.thing.send('go');
    await host.until(() => expect(seen).toHaveLength(2));
    await host.node.retryJob((await host.node.jobs({ status: 'failed' }))[0].id);
    await host.until(async () => expect(await host.node.jobs()).toEqual([]));
    expect([seen.length, (await host.thing.state()).data.count]).toEqual([3, 2]);
  });

  test('that changes the context fails, since the change is lost', async () => {
    const host = await hosting(acting(({ context }) => context.items.push(1)));
    await host.thing.send('go');
    expect(await failure(host)).toContain('changed `context` in place');
  });

  test('that an impure enqueueActions made is not run with other values', async () => {
    const seen = [];
    const host = await hosting(
      acting(
        enqueueActions(({ enqueue }) => {
          const count = Math.random();
          enqueue.assign({ count });
          enqueue(() => seen.push(count));
        }),
      ),
    );
    await host.thing.send('go');
    expect(await failure(host)).toContain('cannot be made again');
    expect(seen).toEqual([]);
  });

  test('keeps its order with what the machine emits', async () => {
    const seen = [];
    const { node, thing, until } = await hosting(
      acting([emit({ type: 'gone', n: 1 }), () => seen.push('action')]),
    );
    node.emitted(ADDRESS).subscribe(({ data }) => seen.push(data));
    await thing.send('go');
    await until(() => expect(seen).toEqual(['action', { type: 'gone', n: 1 }]));
  });
});
