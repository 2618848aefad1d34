import type { Storage } from '@vertep/store';
import { commit, putVersion } from './operations/commits.js';
import { applyTombstone, compact, erase, purge, tidyUp } from './operations/deletions.js';
import {
  changeSubscriptions,
  followFeed,
  readFeed,
  readStatesAfter,
  readUnread,
} from './operations/feeds.js';
import { flood } from './operations/flood.js';
import { listJobs, offerJobs } from './operations/job-reads.js';
import { changeJobs, declareWorkers } from './operations/job-writes.js';
import { lookUpIds, readActor, readDeletions, readDue, readTotals } from './operations/journal-reads.js';
import { listActors, search, searchPast } from './operations/search.js';
import { triageCluster, triageJobs, triageLetters, triageTroubles } from './operations/triage.js';
import { type Operation, Twin } from './twin/twin.js';

/** Operations, under how often each of them is chosen. */
type Weights = Record<number, Operation[]>;

const CHANGES: Weights = {
  60: [commit],
  12: [compact, changeJobs],
  6: [erase, changeSubscriptions],
  2: [purge, applyTombstone, putVersion, declareWorkers],
  1: [tidyUp],
};
const READS: Weights = {
  4: [readActor, search, searchPast],
  2: [lookUpIds, followFeed, readUnread, readStatesAfter, offerJobs, listJobs],
  1: [readDue, readTotals, readDeletions, listActors, readFeed],
};
const TRIAGE: Weights = { 1: [triageLetters, triageJobs, triageTroubles, triageCluster] };

const REOPEN_CHANCE = 0.02;
/** A flood takes as long as the rest of a run, so only the seeds that this divides have one. */
const FLOODED_SEEDS = 20;

/**
 * Does the same random things to a real store and to a `MemoryStore`, and compares every answer. It also runs in a browser.
 * @param open Opens the store, which is empty the first time. It is closed and opened again now and then.
 * @returns How often each kind of thing happened.
 * @throws Difference at the first answer that differs.
 */
export async function compareWithMemory(
  open: () => Promise<Storage>,
  seed: number,
  steps: number,
  trace?: (line: string) => void,
): Promise<Record<string, number>> {
  const twin = new Twin(await open(), seed, trace);
  const { random, actors } = twin;
  const changes = weighted(CHANGES);
  const reads = [...weighted(READS), ...(twin.real.triage ? weighted(TRIAGE) : [])];
  try {
    for (let step = 0; step < steps; step++) {
      if (seed % FLOODED_SEEDS === 0 && step === steps >> 1) await flood(twin);
      const actor = random.pick(actors);
      await random.pick(changes)(twin, actor);
      if (random.chance(REOPEN_CHANCE)) {
        trace?.('reopen');
        await twin.real.close();
        twin.real = await open();
        twin.count('reopenings');
      }
      await random.pick(reads)(twin, actor);
      await random.pick(reads)(twin, random.pick(actors));
    }
    for (const read of new Set(reads)) await read(twin, random.pick(actors));
    return twin.counts;
  } finally {
    await twin.real.close();
  }
}

function weighted(weights: Weights): Operation[] {
  return Object.entries(weights).flatMap(([weight, operations]) =>
    Array.from({ length: Number(weight) }, () => operations).flat(),
  );
}
