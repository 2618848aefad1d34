import { chartFromQuads, chartToQuads, chartVersion, compile, setup, start, step } from 'vertep';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { TYPE, hosting } from './harness.js';

const orderChart = (charge = async ({ amount }) => `receipt-${amount}`) =>
  setup({
    data: () => ({ total: 0, items: [], receipt: '' }),
    events: { add: z.object({ price: z.number() }), pay: z.undefined(), total: z.undefined() },
    guards: { large: ({ data }) => data.total > 100 },
    actions: { notify: ({ data, log }) => log('paid', data.total) },
    jobs: { charge },
  }).chart({
    initial: 'open',
    states: {
      open: {
        on: {
          add: {
            actions: ({ data, event }) => {
              data.items.push(event.data);
              data.total += event.data.price;
            },
          },
          total: { actions: ({ data, reply }) => reply(data.total) },
          pay: [{ cond: 'large', target: 'review' }, 'paying'],
        },
        after: { '30min': 'expired' },
      },
      review: { after: [{ at: ({ now }) => new Date(now + 5000), target: 'paying' }] },
      paying: {
        invoke: {
          job: 'charge',
          input: ({ data }) => ({ amount: data.total }),
          onDone: { target: 'paid', actions: ({ data, event }) => void (data.receipt = event.data) },
          onError: 'open',
        },
      },
      paid: { type: 'final', entry: 'notify' },
      expired: { type: 'final' },
    },
  });

describe('a typed chart', () => {
  it('runs guards, actions, a deadline and a job, and answers an ask', async () => {
    const { node, thing } = await hosting(orderChart());
    await thing.send({ name: 'add', data: { price: 150 } });
    expect(await thing.ask('total')).toBe(150);
    expect((await thing.send('pay')).configuration).toEqual(['review']);
    await node.runFor(4999);
    expect((await thing.state()).configuration).toEqual(['review']);
    await node.runFor(1);
    await expect.poll(async () => (await thing.state()).status).toBe('done');
    expect((await thing.state()).data).toEqual({
      total: 150,
      items: [{ price: 150 }],
      receipt: 'receipt-150',
    });
    expect((await node.verify()).divergences).toEqual([]);
  });

  it('keeps the jobs of two types apart, though they have one name', async () => {
    const { node, thing } = await hosting(orderChart());
    const other = (
      await node.host(
        'urn:test:other',
        orderChart(async () => 'other'),
      )
    ).get('1');
    await Promise.all([thing.send('pay'), other.send('pay')]);
    await expect.poll(async () => (await thing.state()).data.receipt).toBe('receipt-0');
    await expect.poll(async () => (await other.state()).data.receipt).toBe('other');
  });

  it('refuses an outside event that is undeclared or has the wrong payload', async () => {
    const { thing } = await hosting(orderChart());
    await expect(thing.send('paid')).rejects.toThrow(/not among the `events`/);
    await expect(thing.send({ name: 'add', data: { price: '1' } })).rejects.toThrow(/data\.price/);
  });

  it('has a version that covers structure and names, not bodies, and that survives RDF', () => {
    const version = (guard, name = 'go') =>
      chartVersion(
        setup({ guards: { [name]: guard } }).chart({
          states: { a: { on: { e: { cond: name, actions: guard } } } },
        }),
      );
    expect(version(() => true)).toBe(version(() => false));
    expect(version(() => true)).not.toBe(version(() => true, 'other'));
    expect(chartVersion(chartFromQuads(chartToQuads(orderChart())))).toBe(chartVersion(orderChart()));
  });

  it('runs under the pure step', () => {
    const machine = compile(orderChart());
    const { session } = start(machine, { sessionId: 'urn:a', time: 0, seed: 1 });
    const next = step(machine, session, { event: { name: 'add', data: { price: 2 } }, time: 0, seed: 2 });
    expect([session.data.total, next.session.data.total]).toEqual([0, 2]);
  });

  it('matches and defers whole event names, unless they end in .*', async () => {
    const note = (text) => ({ actions: ({ data }) => void data.seen.push(text) });
    const chart = setup({ data: () => ({ seen: [] }) }).chart({
      states: {
        a: { defer: 'late', on: { pay: note('pay'), 'pay.*': note('pay.*'), ship: note('ship'), next: 'b' } },
        b: { on: { late: note('late') } },
      },
    });
    const { node, thing } = await hosting(chart);
    const outcomes = [];
    for (const name of ['pay.failed', 'pay', 'ship.now', 'late.r', 'late', 'next'])
      outcomes.push((await thing.send(name)).outcome);
    await node.runUntilIdle();
    expect(outcomes.slice(2, 4)).toEqual(['dead-letter', 'dead-letter']);
    expect((await thing.state()).data.seen).toEqual(['pay.*', 'pay', 'late']);
  });

  it('scopes state keys to their parent, in parallel and history states too', async () => {
    const region = { initial: 'off', states: { off: { on: { flip: 'on' } }, on: {} } };
    const chart = setup({}).chart({
      states: {
        running: {
          on: { stop: 'off' },
          states: {
            both: { type: 'parallel', states: { left: region, right: region } },
            last: { type: 'history', depth: 'deep', default: 'both' },
          },
        },
        off: { on: { go: { target: 'running.last', cond: ({ matches }) => matches('off') } } },
      },
    });
    const { node, thing } = await hosting(chart);
    await thing.send('flip');
    expect((await thing.send('stop')).configuration).toEqual(['off']);
    expect((await thing.send('go')).configuration).toEqual(['running.both.left.on', 'running.both.right.on']);
    expect(await node.find({ type: TYPE, inState: 'running.both.left.on' })).toHaveLength(1);
  });

  it('sends, cancels, raises, reminds and requests', async () => {
    const note = { actions: ({ data, event }) => void data.seen.push([event.name, event.data]) };
    const chart = setup({ data: () => ({ seen: [] }) }).chart({
      states: {
        a: {
          entry: [
            ({ self, send, cancel, raise }) => {
              send(self, { name: 'kept', data: 1 }, { delayMs: 10 });
              send(self, 'dropped', { delayMs: 10, id: 'x' });
              cancel('x');
              raise({ name: 'raised', data: 2 });
            },
            { send: { event: 'declared', target: ({ self }) => self, delay: () => 20, data: () => 3 } },
            { reminder: { event: 'tick', period: '50ms' } },
          ],
          on: { tick: 'b', '*': note },
        },
        b: { request: { target: () => 'urn:test:echo/1', event: 'echo', data: () => 4, reply: 'c' } },
        c: { entry: note.actions },
      },
    });
    const { node, thing } = await hosting(chart);
    const echo = { states: { a: { on: { echo: { actions: ({ event, reply }) => reply(event.data) } } } } };
    await node.host('urn:test:echo', setup({}).chart(echo));
    await node.spawn(thing.address);
    await node.runFor(60);
    expect((await thing.state()).data.seen).toEqual([
      ['raised', 2],
      ['kept', 1],
      ['declared', 3],
      ['vt:reply', 4],
    ]);
  });

  it('invokes a chart that has its own functions, with an input and an output', async () => {
    const child = setup({
      data: () => ({ n: 0 }),
      actions: { work: ({ data }) => void (data.n *= 2) },
    }).chart({
      states: { end: { type: 'final', entry: 'work', output: ({ data }) => data.n } },
    });
    const chart = setup({
      data: () => ({ n: 1 }),
      actions: { work: ({ data, event }) => void (data.n = event.data + 1) },
    }).chart({
      states: {
        a: {
          invoke: {
            chart: child,
            input: ({ data }) => ({ n: data.n }),
            onDone: { target: 'b', actions: 'work' },
          },
        },
        b: {},
      },
    });
    const { node, thing } = await hosting(chart);
    await expect(node.spawn(thing.address, { data: { m: 1 } })).rejects.toThrow(/has no `m`/);
    await node.spawn(thing.address, { data: { n: 10 } });
    await node.runUntilIdle();
    expect((await thing.state()).data).toEqual({ n: 21 });
    expect((await node.verify()).divergences).toEqual([]);
  });

  it('forks, and tells what other functions would have done', async () => {
    const adding = (by) =>
      setup({ data: () => ({ n: 0 }) }).chart({
        states: { a: { on: { add: { actions: ({ data }) => void (data.n += by) } } } },
      });
    const { node, thing } = await hosting(adding(1));
    await thing.send('add');
    await thing.send('add');
    await node.fork(thing.address, 1, `${TYPE}/2`);
    await node.send(`${TYPE}/2`, 'add');
    expect((await node.state(`${TYPE}/2`)).data.n).toBe(2);
    expect((await node.whatIf(adding(1))).divergences).toEqual([]);
    expect((await node.whatIf(adding(2))).divergences).toHaveLength(2);
  });

  it.each([
    [{ on: { e: { cond: 'larg' } } }, /at `a\.on\.e\.cond`.*did you mean `large`/],
    [{ on: { e: { cond: 'n > 1' } } }, /never code/],
    [{ entry: { assign: { n: 1 } } }, /write the action as a function/],
    [{ on: { e: 'nowhere' } }, /no state `nowhere`/],
    [{ states: { 'b.c': {} } }, /no dot/],
    [{ invoke: { job: 'pay' } }, /`jobs` of setup has no `pay`/],
  ])('refuses the mistake in %j', (a, message) => {
    expect(() => setup({ guards: { large: () => true } }).chart({ states: { a } })).toThrow(message);
  });
});

describe('a computed timeout or schedule', () => {
  it("gives a request's and a job's timeout", async () => {
    const { node, thing } = await hosting(
      setup({ data: () => ({ ms: 5000 }), jobs: { hang: () => new Promise(() => {}) } }).chart({
        states: {
          asking: {
            request: {
              event: 'hello',
              target: ({ self }) => self,
              timeout: ({ data }) => data.ms,
              onTimeout: 'working',
            },
            on: { hello: {} },
          },
          working: {
            invoke: { job: 'hang', timeout: ({ data }) => `${data.ms / 1000}min`, onError: 'late' },
          },
          late: {},
        },
      }),
    );
    await node.spawn(thing.address);
    const stateAfter = (ms) => node.runFor(ms).then(async () => (await thing.state()).configuration[0]);
    expect([await stateAfter(4999), await stateAfter(1), await stateAfter(299_000)]).toEqual([
      'asking',
      'working',
      'working',
    ]);
    expect(await stateAfter(2000)).toBe('late');
    expect((await node.verify()).divergences).toEqual([]);
  });

  it("gives a reminder's period, pattern and time zone, and fails the turn of a bad one", async () => {
    const field =
      (name) =>
      ({ event }) =>
        event.data[name];
    const { node, thing, shell } = await hosting(
      setup({}).chart({
        states: {
          a: {
            on: {
              daily: {
                actions: { reminder: { event: 'tick', cron: field('cron'), timezone: field('zone') } },
              },
              every: { actions: { reminder: { event: 'tick', period: field('ms') } } },
              tick: {},
            },
          },
        },
      }),
    );
    const dueAfter = (name, data) =>
      thing.send({ name, data }).then(async () => (await node.pendingTimers())[0].dueAtMs);
    expect(await dueAfter('every', { ms: 250 })).toBe(shell.now() + 250);
    expect(
      new Date(await dueAfter('daily', { cron: '0 9 * * *', zone: 'Asia/Kolkata' })).toISOString(),
    ).toContain('T03:30');
    const outcomeOf = (data) =>
      thing.send({ name: 'daily', data }).then(JSON.stringify, (error) => error.message);
    expect(await outcomeOf({ cron: '0 9 * * *', zone: 'Mars/Olympus' })).toMatch(/reminder `tick`.*Mars/);
    void outcomeOf({ cron: '0 99 * * *', zone: 'UTC' });
    await node.runFor(600_000);
    expect(JSON.stringify(await node.deadLetters(thing.address))).toMatch(
      /reminder `tick` cannot run at `0 99/,
    );
    expect((await node.verify()).divergences).toEqual([]);
  });
});
