import { VertepError, checkOptions, option } from '@vertep/core';
import { namedNode } from '@vertep/rdf';
import { CompactedError, ConflictError, ErasedError, type Storage, StorageError } from '@vertep/store';
import { planRepair } from '../../actor/repair/plan.js';
import { Retracing } from '../../actor/repair/retrace.js';
import { GRAPH_QUERY, type StoredFacts, type StoredGraph, graphOf } from '../../actor/repair/stored.js';
import { detailOf } from '../../actor/turn/detail.js';
import { versionsFor } from '../../actor/turn/replay.js';
import type { Difference } from '../../common/difference.js';
import type { Drivers } from '../wiring/wire.js';
import { isInvocationTask } from '../../activation/adopt-jobs.js';

type Ports = Pick<
  Drivers,
  | 'directory'
  | 'journals'
  | 'life'
  | 'registry'
  | 'residents'
  | 'scheduler'
  | 'settings'
  | 'shell'
  | 'storage'
  | 'wake'
  | 'work'
>;

/** An actor that still runs from a snapshot may get new entries meanwhile. */
const MOST_ATTEMPTS = 5;

/** What `repair` found and did. */
export interface RepairReport {
  /** Whether an entry was appended. It is false in a dry run, and for an actor that replays as it is. */
  repaired: boolean;
  differences: Difference[];
}

/** `Node.repair`. */
export async function repair(
  drivers: Ports,
  address: string,
  options: { dryRun?: boolean | undefined },
): Promise<RepairReport> {
  checkOptions('repair', options, { dryRun: option.flag });
  if (drivers.life.isStopped) throw drivers.life.refusal();
  const { storage, residents, settings } = drivers;
  const { actor } = await drivers.directory.require(address);
  for (let attempt = 1; ; attempt++) {
    const { head, generation, erased } = await storage.deletion.extent(actor);
    if (erased) throw new ErasedError();
    let plan;
    try {
      plan = await readAndPlan(drivers, actor, head);
    } catch (error) {
      if (error instanceof CompactedError && attempt < MOST_ATTEMPTS) continue;
      throw error;
    }
    if (!plan || options.dryRun) return { repaired: false, differences: plan?.differences ?? [] };
    const [refusal] = await drivers.work.track(
      storage.commit([{ ...plan.write, generation, fencing: settings.fencing }]),
    );
    if (refusal instanceof ConflictError && attempt < MOST_ATTEMPTS) continue;
    if (refusal) throw refusal;
    const resident = residents.find(actor);
    if (resident) await residents.deactivate([resident]);
    drivers.wake.lookAtAll();
    return { repaired: true, differences: plan.differences };
  }
}

/** @param head Read first: what is read after it changes only with an entry, and then the commit is refused. */
async function readAndPlan(
  drivers: Ports,
  actor: string,
  head: number,
): Promise<ReturnType<typeof planRepair>> {
  const { storage, registry } = drivers;
  const [timers, work] = [await storage.tasks(actor, 'timer'), await storage.tasks(actor, 'work')];
  const jobs = await storage.jobs.list({ actor, limit: 2 ** 31 - 1 });
  const runs = jobs.flatMap(({ handle }) => (handle !== null && isInvocationTask(handle) ? handle : []));
  const facts: StoredFacts = {
    timers,
    work: [...work, ...runs.map((id) => ({ kind: 'work' as const, id, dueAtMs: null, body: '' }))],
    graph: undefined,
  };
  const newest = await storage.snapshot(actor, head);
  const snapshots = [newest, newest && (await storage.snapshot(actor, newest.position - 1))];
  const start = await drivers.journals.stateAtStart(actor);
  const retracing = new Retracing(start, registry, facts);
  for await (const page of drivers.journals.pages(actor, start.position + 1, head)) {
    for (const entry of page) {
      const detail = detailOf(entry);
      await registry.require(versionsFor(entry, detail));
      retracing.takeEntry(entry, detail);
      const snapshot = snapshots.find((each) => each?.position === entry.position);
      const restored =
        snapshot &&
        (await drivers.scheduler
          .run('reads', drivers.journals.restore(actor, snapshot))
          .catch(passOverDamage));
      if (restored) retracing.takeSnapshot(restored);
    }
  }
  if (retracing.differences.any) facts.graph = await readGraph(storage, actor);
  return planRepair(retracing, facts, registry, Math.floor(drivers.shell.now()));
}

function passOverDamage(error: unknown): undefined {
  if (error instanceof StorageError) throw error;
  return undefined;
}

async function readGraph(
  storage: Storage & { flush?(): Promise<void> },
  actor: string,
): Promise<StoredGraph | undefined> {
  // The graphs of a split storage follow its journal.
  await storage.flush?.();
  try {
    return graphOf(await storage.query(GRAPH_QUERY, { parameters: { actor: namedNode(actor) } }));
  } catch (error) {
    if (error instanceof VertepError && error.code === 'unsupported') return undefined;
    throw error;
  }
}
