import type { Storage } from '../storage.js';
import { ACTOR, ODD_TEXTS, append, entry, outcomes } from './samples.js';
import { same, sameMembers, testCase, type StoreTestCase } from './test-case.js';
import type { LeaseStore } from '../leases/lease-store.js';

const LONG_MS = 3_600_000;

/** A case that starts with the members `a` and `b`, both in term. */
function leaseCase(
  name: string,
  check: (leases: LeaseStore, store: Storage) => Promise<void>,
): StoreTestCase {
  return testCase(name, async (store) => {
    const { leases } = store as Storage & { leases: LeaseStore };
    for (const id of ['a', 'b']) await leases.renew({ id, card: `card of ${id}` }, LONG_MS);
    await check(leases, store);
  });
}

async function epochs(leases: LeaseStore, holder: string, ...scopes: string[]): Promise<number[]> {
  const claims = scopes.map((scope) => ({ scope }));
  return (await leases.acquire(holder, claims)).map(({ epoch }) => epoch);
}

const memberIds = async (leases: LeaseStore): Promise<string[]> =>
  (await leases.view(0)).members.map(({ id }) => id);

/** The contract of `LeaseStore`, for a backend that has `leases`. */
export const leaseTestCases: StoreTestCase[] = [
  leaseCase('the first identity that a store is offered is the one it keeps', async (leases) => {
    const first = { id: 'first', shardCount: 8 };
    same(await leases.identity(first), first, 'the first answer');
    same(await leases.identity({ id: 'second', shardCount: 9 }), first, 'the second answer');
  }),

  leaseCase('a renewal replaces the card and starts a term on the clock of the store', async (leases) => {
    await leases.renew({ id: 'a', card: 'new' }, 5000);
    const { members, nowMs } = await leases.view(0);
    const { card, renewedAtMs, expiresAtMs } = members.find(({ id }) => id === 'a')!;
    same([members.length, card, expiresAtMs - renewedAtMs], [2, 'new', 5000], 'the member');
    same(renewedAtMs <= nowMs, true, 'renewed before now');
  }),

  leaseCase('a lease goes to one member at a time', async (leases) => {
    const answers = await Promise.all([epochs(leases, 'a', 's'), epochs(leases, 'b', 's')]);
    same(answers.flat(), [1], 'the grants');
    same(await epochs(leases, 'b', 't'), [1], 'another scope');
  }),

  leaseCase('a lease passes on when its holder releases it, expires or is evicted', async (leases) => {
    await epochs(leases, 'a', 's');
    await leases.release('b', ['s']);
    same(await epochs(leases, 'b', 's'), [], 'after a release by another member');
    await leases.release('a', ['s']);
    same(await epochs(leases, 'b', 's'), [2], 'after a release');
    await leases.renew({ id: 'b', card: '' }, 0);
    same(await epochs(leases, 'a', 's'), [3], 'after expiry');
    await leases.renew({ id: 'b', card: '' }, LONG_MS);
    await leases.evict('a');
    same(await epochs(leases, 'b', 's'), [4], 'after eviction');
    same(await epochs(leases, 'b', 's'), [5], 'for its own holder');
  }),

  leaseCase('a member out of term is granted nothing', async (leases) => {
    await leases.renew({ id: 'a', card: '' }, 0);
    same([await epochs(leases, 'a', 's'), await epochs(leases, 'stranger', 's')], [[], []], 'the grants');
  }),

  leaseCase('a member that has renewed since is not evicted', async (leases) => {
    const { renewedAtMs } = (await leases.view(0)).members.find(({ id }) => id === 'a')!;
    await leases.evict('a', renewedAtMs - 1);
    sameMembers(await memberIds(leases), ['a', 'b'], 'after a late eviction');
    await leases.evict('a', renewedAtMs);
    same(await memberIds(leases), ['b'], 'after an eviction');
  }),

  leaseCase(
    'a grant fences the holder before, though the new one has yet to write',
    async (leases, store) => {
      const write = (position: number, epoch: number): Promise<string[]> =>
        outcomes(store, { ...append(ACTOR, entry(position)), fencing: { scope: 's', epoch } });
      await epochs(leases, 'a', 's');
      same(await write(1, 1), ['ok'], 'the first holder');
      await leases.evict('a');
      await epochs(leases, 'b', 's');
      same([await write(2, 1), await write(2, 2)], [['fenced'], ['ok']], 'each holder');
    },
  ),

  leaseCase('a grant goes above an epoch that a write has set', async (leases, store) => {
    await outcomes(store, { ...append(ACTOR, entry(1)), fencing: { scope: 's', epoch: 7 } });
    same(await epochs(leases, 'a', 's'), [8], 'the grant');
  }),

  leaseCase('a view lists the leases that changed after a revision', async (leases) => {
    await leases.acquire('a', [{ scope: 'kept', note: 'why' }, { scope: 'dropped' }]);
    const { revision } = await leases.view(0);
    same((await leases.view(revision)).leases, [], 'with no change');
    await leases.release('a', ['dropped']);
    same((await leases.view(revision)).leases, [{ scope: 'dropped', epoch: 1 }], 'after a release');
    same((await leases.view(0)).leases, [{ scope: 'kept', holder: 'a', epoch: 1, note: 'why' }], 'all');
  }),

  leaseCase('any text can be a scope, a note or a card', async (leases) => {
    const texts = [...ODD_TEXTS, '\ud800', 'long'.repeat(2000)];
    await leases.renew({ id: 'a', card: texts.join() }, LONG_MS);
    const claims = texts.map((text) => ({ scope: text, note: text }));
    await leases.acquire('a', claims);
    const view = await leases.view(0);
    const listed = view.leases.map(({ scope, note }) => ({ scope, note }));
    sameMembers(listed, claims, 'the leases');
    same(view.members.find(({ id }) => id === 'a')?.card, texts.join(), 'the card');
  }),
];
