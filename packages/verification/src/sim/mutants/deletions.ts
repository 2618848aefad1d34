import { type Mutant, wrap } from './mutant.js';

const workloads = ['deletions'];

/** Bugs in erasure and retention. */
export const DELETION_BUGS: readonly Mutant[] = [
  {
    name: 'an erasure leaves no tombstone that keeps a late message out',
    check: 'erasure',
    workloads,
    store: ({ deletion }) =>
      wrap(
        deletion,
        'beginErasures',
        (begin) => (erasures, nowMs) =>
          begin(
            erasures.map((each) => ({ ...each, reusable: true })),
            nowMs,
          ),
      ),
  },
  {
    name: 'a compaction forgets the ids of the entries that it drops',
    check: 'compaction',
    workloads,
    store: ({ deletion }) =>
      wrap(deletion, 'compact', (compact) => (compaction) => compact({ ...compaction, ids: [] })),
  },
  {
    name: 'retention does not wait for subscriptions',
    check: 'retention',
    workloads,
    connection: ({ feeds }) =>
      wrap(feeds, 'firstUnread', () => async (actors) => actors.map(() => undefined)),
  },
];
