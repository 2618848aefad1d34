import { describe, expect, test } from 'vitest';
import { Membership } from '../src/machines/membership.js';
import { timingsOf } from '../src/member/options.js';
import { LeaseTable } from '../src/machines/lease-table.js';
import { plan } from '../src/machines/plan.js';
import { shardScope } from '../src/machines/shards.js';
import { QUICK, logAt, range, settled, testCluster, until } from './harness.js';

const timings = timingsOf({});
const member = (id) => new Membership({ id, name: id, address: null }, timings);
const statusOf = (observer, id) => observer.rumours().find((rumour) => rumour.id === id)?.status;
const pass = (ms, ...members) => range(ms / 500).forEach(() => members.forEach((each) => each.tick()));

describe('the membership machine, with the default timings', () => {
  test('silence makes a member suspicious at 2 s, failed 5 s later, and removed 60 s after that', () => {
    const [a, b] = [member('a'), member('b')];
    a.hear(b.rumours());
    const seen = [2000, 500, 4500, 500, 59_500, 500].map((ms) => (pass(ms, a), statusOf(a, 'b')));
    expect(seen).toEqual(['healthy', 'suspicious', 'suspicious', 'failed', 'failed', undefined]);
  });

  test('news that comes by way of a third member keeps a member healthy', () => {
    const [a, b, c] = ['a', 'b', 'c'].map(member);
    for (const _ of range(40)) {
      pass(500, a, b, c);
      b.hear(c.rumours());
      a.hear(b.rumours());
    }
    expect(statusOf(a, 'c')).toBe('healthy');
  });

  test('a failed member comes back only with a new incarnation', () => {
    const [a, b] = [member('a'), member('b')];
    a.hear(b.rumours());
    pass(8000, a, b);
    a.hear(b.rumours());
    expect(statusOf(a, 'b')).toBe('failed');
    b.hear(a.rumours());
    a.hear(b.rumours());
    expect(a.rumours()[1]).toMatchObject({ status: 'healthy', incarnation: 2 });
  });

  test('a goodbye spreads, and older gossip does not undo it', () => {
    const [a, b, c] = ['a', 'b', 'c'].map(member);
    a.hear(c.rumours());
    b.hear(c.rumours());
    c.tick();
    const older = c.rumours();
    c.sayGoodbye();
    b.hear(c.rumours());
    a.hear(b.rumours());
    a.hear(older);
    expect(statusOf(a, 'c')).toBe('removed');
  });

  test('each of 50 members gossips to six, and none is suspected', () => {
    let seed = 1;
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
    const ids = range(50).map((n) => `m${n}`);
    const all = new Map(ids.map((id) => [id, member(id)]));
    for (const round of range(40)) {
      pass(500, ...all.values());
      for (const [id, rumours] of ids.map((id) => [id, all.get(id).rumours()])) {
        const targets = all.get(id).targets(ids, random);
        expect(new Set(targets).size).toBe(6);
        for (const target of targets) all.get(target).hear(rumours);
      }
      if (round < 10) continue;
      for (const each of all.values())
        expect(each.rumours().filter((r) => r.status === 'healthy')).toHaveLength(50);
    }
  });
});

describe('the ownership plan', () => {
  /** `b` holds every shard, and last renewed at time 0. */
  function planOfA(nowMs, situation = {}) {
    const table = new LeaseTable(16);
    const row = (id, renewedAtMs) => ({ id, card: '{}', renewedAtMs, expiresAtMs: renewedAtMs + 7000 });
    const leases = range(16).map((shard) => ({ scope: shardScope(shard), holder: 'b', epoch: 1 }));
    table.apply({ nowMs, revision: 1, members: [row('a', nowMs), row('b', 0)], leases });
    return plan(table, { selfId: 'a', timings, isGone: () => false, isAfterOutage: false, ...situation });
  }

  test('takes the shards of a silent member when its term ends, and not before', () => {
    expect(planOfA(6900)).toMatchObject({ acquire: [], evict: [], nextInMs: 100 });
    expect(planOfA(7000).acquire).toHaveLength(16);
  });

  test('evicts early only a member that is both gone and no longer renewing', () => {
    expect(planOfA(700, { isGone: () => true }).evict).toEqual([]);
    expect(planOfA(750, { isGone: () => true }).evict).toMatchObject([{ id: 'b' }]);
  });

  test('gives the others time after the store has been away', () => {
    expect(planOfA(9000, { isAfterOutage: true, isGone: () => true })).toMatchObject({
      acquire: [],
      evict: [],
    });
  });
});

describe('over real links', () => {
  test('a chain of seeds converges', async () => {
    const cluster = testCluster();
    const members = [];
    for (const name of 'abcdefg') {
      members.push(await cluster.add(name, { seeds: members.slice(-1).map((last) => last.cluster.address) }));
    }
    await settled(...members);
    const listed = members[0].cluster.members();
    expect(listed.map(({ name, address }) => [name, address])).toEqual(
      members.map(({ cluster }) => [cluster.name, cluster.address]),
    );
    expect(listed.reduce((sum, { shards }) => sum + shards, 0)).toBe(64);
  });

  test('the side without a majority downs itself, and the other takes its actors', async () => {
    const cluster = testCluster();
    const [a, b, c] = await cluster.form(['a', 'b', 'c'], { expectedNodes: 3 });
    const actor = c.own();
    await c.node.send(actor, { name: 'add', data: 1 });
    cluster.cut('a', 'c');
    cluster.cut('b', 'c');
    expect(await c.cluster.closed).toMatchObject({ reason: 'no-quorum' });
    await settled(a, b);
    await a.node.send(actor, { name: 'add', data: 2 });
    expect([await b.items(actor), c.node.activeActors]).toEqual([[1, 2], 0]);
  });

  test('a node logs that a member came, fell silent, failed, came back and left', async () => {
    const cluster = testCluster();
    const [a, b] = await cluster.form(['a', 'b']);
    cluster.cut('a', 'b');
    await until(() => expect(a.statuses().b).toBe('failed'));
    cluster.heal();
    await settled(a, b);
    await b.stop();
    await until(() =>
      expect(a.logs.filter((line) => line.startsWith('Member b'))).toEqual([
        'Member b is healthy.',
        'Member b is silent, and so suspicious.',
        'Member b has failed.',
        'Member b is healthy again.',
        'Member b has left.',
      ]),
    );
  });

  test('a cluster that is still forming serves, and does not down itself', async () => {
    const cluster = testCluster();
    const a = await cluster.add('a', { expectedNodes: 3, timings: { ...QUICK, probeIntervalMs: 100 } });
    // The timer takes three probes' time.
    await a.node.send(logAt(1), 'later');
    await until(async () => expect(await a.items(logAt(1))).toEqual(['later']));
    await settled(a, await cluster.add('b', { expectedNodes: 3 }));
  });
});
