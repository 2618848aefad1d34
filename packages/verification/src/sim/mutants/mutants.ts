import { simulate } from '../simulate.js';
import { DELETION_BUGS } from './deletions.js';
import { FEED_BUGS } from './feeds.js';
import { JOB_BUGS } from './jobs.js';
import { JOURNAL_BUGS } from './journal.js';
import { MESSAGE_BUGS } from './messages.js';
import type { Mutant } from './mutant.js';
import { TIMER_BUGS } from './timers.js';

/** How many seeds a bug may take to show. */
export const MOST_SEEDS = 150;

/** The bugs that the simulator must catch. */
export const MUTANTS: readonly Mutant[] = [
  ...JOURNAL_BUGS,
  ...MESSAGE_BUGS,
  ...TIMER_BUGS,
  ...JOB_BUGS,
  ...FEED_BUGS,
  ...DELETION_BUGS,
];

/**
 * The first seed in which a bug's own check catches it, if there is one.
 * @throws If that seed fails without the bug too, and so shows nothing.
 */
export async function seedThatCatches(
  mutant: Mutant,
  seeds: number = MOST_SEEDS,
): Promise<number | undefined> {
  for (let seed = 1; seed <= seeds; seed++) {
    if ((await simulate(seed, undefined, mutant)).violation?.check !== mutant.check) continue;
    const { violation } = await simulate(seed, undefined, { workloads: mutant.workloads });
    if (!violation) return seed;
    throw new Error(`With no bug planted, seed ${seed} violates ${violation.check}: ${violation.message}`);
  }
  return undefined;
}
