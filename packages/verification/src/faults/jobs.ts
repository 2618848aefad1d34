import { setTimeout as sleep } from 'node:timers/promises';
import { PostgresBackend, createNode } from 'vertep';
import { LANES, batchAt, type BatchData } from './rig/job-workload.js';
import { Rig, waitUntil } from './rig/rig.js';

/** The size of a run. Each actor runs three jobs in each round. */
export interface JobPlan {
  actors: number;
  rounds: number;
  /** They are spread evenly over the jobs. Every third takes all the nodes at once. */
  kills: number;
}

const TENANTS = 16;
const POLL_MS = 100;

/**
 * Kills nodes on PostgreSQL while they run jobs, and says what came of it.
 * @throws unless each job has left exactly one result, or if no job ends for a minute.
 */
export async function runJobKills({ actors, rounds, kills }: JobPlan): Promise<string> {
  await using rig = await Rig.start();
  await rig.fill();
  await using storage = await PostgresBackend.open(rig.postgres.url, { readOnly: true });
  const keys = Array.from({ length: actors }, (_, key) => key);
  const jobs = actors * rounds * LANES.length;

  async function waitForResults(wanted: number): Promise<number> {
    let results = 0;
    while (results < wanted) {
      const before = results;
      await waitUntil(`more than ${before} of ${jobs} jobs have a result`, async () => {
        await sleep(POLL_MS);
        // An actor's first entry begins its rounds. Each other one is a result.
        const summaries = await storage.actors({ limit: actors });
        results = summaries.reduce((sum, { position }) => sum + position - 1, 0);
        return results > before;
      });
    }
    return results;
  }

  await Promise.all(
    keys.map((key) => rig.members[key % 3]!.ask({ do: 'begin', key, rounds, tenant: key % TENANTS })),
  );
  let killed = 0;
  for (let kill = 1; kill <= kills; kill++) {
    if ((await waitForResults((jobs * kill) / (kills + 1))) >= jobs) break;
    const victims = rig.members.slice(0, kill % 3 === 0 ? 3 : 1);
    for (const victim of victims) victim.signal('SIGKILL');
    await Promise.all(victims.map(({ exited }) => exited));
    await Promise.all(victims.map(() => rig.addMember()));
    killed += victims.length;
  }
  await waitForResults(jobs);
  await waitUntil('no job is left', async () => (await storage.jobs.counts()).length === 0);

  const problems = rig.crashes();
  await using reader = createNode({ storage });
  let repeats = 0;
  for (const actor of keys.map(batchAt)) {
    const { position, data, configuration } = await reader.state(actor);
    const { results, strays, repeats: own } = data as unknown as BatchData;
    const letters = (await storage.deadLetters(actor)).length;
    const isWhole = configuration.includes('finished') && LANES.every((name) => results[name] === rounds);
    if (!isWhole || strays > 0 || letters > 0 || position !== 1 + rounds * LANES.length)
      problems.push(`${actor} has ${position} entries, ${letters} dead letters and ${JSON.stringify(data)}.`);
    repeats += own;
  }
  if (repeats === 0) problems.push('No kill cut a job off, so the run shows nothing.');
  if (problems.length > 0)
    throw new Error(`${problems.length} problems:\n${problems.slice(0, 10).join('\n')}`);
  return `${jobs} jobs have one result each after ${killed} SIGKILLs, which cut off ${repeats} of them`;
}
