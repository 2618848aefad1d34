import type { ActorWrite, Storage } from '@vertep/store';
import { type Mutant, changeEntries, changeWrites, wrap } from './mutant.js';

/** Reports the commits that match as done when they have only begun. */
function answerEarly(storage: Storage, matches: (write: ActorWrite) => boolean): void {
  wrap(storage, 'commit', (commit) => async (writes) => {
    if (!writes.some(matches)) return commit(writes);
    void Promise.allSettled([commit(writes)]);
    return writes.map(() => undefined);
  });
}

/** Bugs in committing turns and in reading them back. */
export const JOURNAL_BUGS: readonly Mutant[] = [
  {
    name: 'dispatch before commit',
    check: 'commit-first',
    workloads: ['transfers'],
    // No client waits for the turn of a credit, so only its sends show too soon.
    connection: (storage) =>
      answerEarly(storage, ({ entries = [] }) => entries.some(({ input }) => input?.name === 'credit')),
  },
  {
    name: 'acknowledge before append',
    check: 'acknowledged-is-durable',
    connection: (storage) => answerEarly(storage, () => true),
  },
  {
    name: 'no compare-and-set',
    check: 'no-gaps',
    connection: (storage) =>
      changeWrites(storage, ({ entries = [] }) => (entries.length > 0 ? { expected: undefined } : {})),
  },
  {
    name: 'entry times follow the wall clock back',
    check: 'time-order',
    workloads: ['transfers'],
    connection: (storage, { shell }) =>
      changeEntries(storage, ({ time }) => ({ time: Math.min(time, shell.now()) })),
  },
  {
    name: 'the state graph keeps exited states',
    check: 'agreement',
    workloads: ['deferral'],
    store: (store) =>
      changeWrites(store, ({ changes }) => ({
        changes: changes?.map((change) => change && { ...change, exited: [] }),
      })),
  },
  {
    name: 'an entry is stored with another payload',
    check: 'agreement',
    workloads: ['timers'],
    store: (store) => changeEntries(store, ({ input }) => ({ input: input && { ...input, payload: '1' } })),
  },
  {
    name: 'a node answers a read from memory',
    check: 'fresh-read',
    node(node) {
      const seen = new Map<string, Awaited<ReturnType<typeof node.state>>>();
      wrap(node, 'state', (state) => async (actor) => {
        if (!seen.has(actor)) seen.set(actor, await state(actor));
        return seen.get(actor)!;
      });
    },
  },
  {
    name: 'an actor takes turns although the journal says that it is paused',
    check: 'paused',
    workloads: ['control'],
    connection: (storage) =>
      changeEntries(storage, ({ kind }) => ({ kind: kind === 'resume' ? 'pause' : kind })),
  },
  {
    name: 'a migration skips its transform',
    check: 'workload',
    workloads: ['versions'],
    node: (node) =>
      wrap(
        node,
        'registerMigration',
        (register) => (migration) => register({ ...migration, transform: undefined }),
      ),
  },
];
