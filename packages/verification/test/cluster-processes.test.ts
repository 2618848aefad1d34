import { describe, expect, test } from 'vitest';
import { Load } from '../src/faults/rig/load.js';
import { Rig } from '../src/faults/rig/rig.js';
import { counterAt } from '../src/faults/rig/workload.js';
import { hasPostgres } from '../src/programs/postgres.js';

const PLAN = { keys: 24, messagesPerKey: 10_000, pauseMs: 20 };

describe.skipIf(!hasPostgres())('three processes on PostgreSQL', () => {
  test('an owner that is suspended past its lease adds nothing to the journal and serves no stale read', async () => {
    await using rig = await Rig.start();
    await rig.fill();
    const [sleeper, ...others] = rig.members;
    const key = (await sleeper.ask({ do: 'view', keys: PLAN.keys })).owners.indexOf(sleeper.name);
    using load = new Load({ ...PLAN, gateways: () => others });
    await load.served();
    sleeper.signal('SIGSTOP');
    await load.served();
    await load.finish();
    // The question waits in its pipe, so it is among the first things that it sees on waking.
    const read = sleeper.ask({ do: 'count', actor: counterAt(key) });
    sleeper.signal('SIGCONT');
    expect(await read).toBe(load.acknowledged[key]);
    await rig.fill();
    expect(await rig.audit(load.acknowledged)).toEqual([]);
  });

  test('everything finishes unaided when PostgreSQL crashes during a takeover', async () => {
    await using rig = await Rig.start();
    await rig.fill();
    using load = new Load({ ...PLAN, gateways: () => rig.members });
    await load.served();
    rig.members[0].signal('SIGKILL');
    await rig.postgres.restart('immediate', 1000);
    await load.served();
    await load.finish();
    expect(await rig.audit(load.acknowledged)).toEqual([]);
  });
});
