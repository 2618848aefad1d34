import type { Node, Transport } from '@vertep/runtime';
import { type Mutant, wrap } from './mutant.js';

function wrapDelivery(node: Node, replace: (deliver: Transport['deliver']) => Transport['deliver']): void {
  wrap(node, 'registerTransport', (register) => (transport) => {
    wrap(transport, 'deliver', replace);
    register(transport);
  });
}

/** Bugs in taking each message once, and in order. */
export const MESSAGE_BUGS: readonly Mutant[] = [
  {
    name: 'no deduplication',
    check: 'exactly-once',
    connection: (storage) =>
      wrap(storage, 'known', (known) => async (ids) => (await known(ids)).map(() => undefined)),
  },
  {
    name: 'no second look-up after a commit in doubt',
    check: 'exactly-once',
    connection(storage) {
      const inDoubt = new Set<string>();
      wrap(
        storage,
        'commit',
        (commit) => (writes) =>
          commit(writes).catch((error: unknown) => {
            for (const { input } of writes.flatMap(({ entries = [] }) => entries))
              if (input) inDoubt.add(input.messageId);
            throw error;
          }),
      );
      wrap(
        storage,
        'known',
        (known) => async (ids) =>
          (await known(ids)).map((found, index) => (inDoubt.has(ids[index]!.messageId) ? undefined : found)),
      );
    },
  },
  {
    name: 'a refused send is marked as delivered',
    check: 'exactly-once',
    workloads: ['requests'],
    node: (node) =>
      wrapDelivery(
        node,
        (deliver) =>
          (...args) =>
            deliver(...args).catch(() => undefined),
      ),
  },
  {
    name: 'a refused send goes to the back of its lane',
    check: 'in-order',
    workloads: ['deferral'],
    node: (node, process) =>
      wrapDelivery(node, (deliver) => {
        const attempt: Transport['deliver'] = (...args) =>
          deliver(...args).catch(() => void process.after(100, () => void attempt(...args)));
        return attempt;
      }),
  },
  {
    name: 'activation forgets the outbox',
    check: 'in-order',
    workloads: ['transfers'],
    connection(storage) {
      const loaded = new Set<string>();
      wrap(
        storage,
        'load',
        (load) => async (actors) =>
          (await load(actors)).map((stored, index) => {
            if (stored instanceof Error || loaded.has(actors[index]!)) return stored;
            loaded.add(actors[index]!);
            return { ...stored, tasks: stored.tasks.filter(({ kind }) => kind !== 'send') };
          }),
      );
    },
  },
  {
    name: 'deferred mail of another node is overlooked',
    check: 'in-order',
    workloads: ['deferral'],
    connection: (storage) =>
      wrap(storage, 'tasks', (tasks) => async (actor, kind) => (kind === 'work' ? [] : tasks(actor, kind))),
  },
];
