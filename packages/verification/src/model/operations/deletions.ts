import { type KeptIds, type Storage, addressHash, keepId } from '@vertep/store';
import { asSet } from '../twin/answers.js';
import type { Operation } from '../twin/twin.js';
import { randomSnapshot } from './commits.js';

/** Begins to erase an actor and perhaps another, and mostly finishes too. */
export const erase: Operation = async (twin, actor) => {
  const { random } = twin;
  const erasures = await Promise.all(
    Array.from(new Set([actor, ...twin.some(twin.actors, 1)]), async (each) => {
      const [row] = await twin.model.search.find({ address: each }, { limit: 1 });
      // Few are for good, or the run would be left without actors.
      return {
        actor: each,
        reusable: random.chance(0.9),
        ifEndedAtMs: twin.maybe([row?.lastEntryAtMs ?? 0]),
      };
    }),
  );
  const nowMs = twin.tick();
  const begun = await twin.same('deletion.beginErasures', erasures, async ({ deletion }) =>
    (await deletion.beginErasures(erasures, nowMs)).map((each) => each && asSet(each.runningJobs)),
  );
  twin.count('erasures', begun?.filter(Boolean).length ?? 0);
  // Whether the erasure of an address with no entries needs a purge is open, so it gets one.
  for (const each of erasures) if ((await twin.model.head(each.actor)) === 0) await purge(twin, each.actor);
  if (random.chance(0.6)) await purge(twin, actor);
};

/** Erases, and leaves no erasure unfinished. */
export const eraseWhole: Operation = (twin, actor) => erase(twin, actor).then(() => purge(twin, actor));

/** Finishes the erasures that have begun. It also names an actor that may have none. */
export const purge: Operation = async (twin, actor) => {
  const actors = Array.from(new Set([actor, ...(await twin.model.deletion.unfinished(1000))]));
  await twin.same('deletion.purge', actors, (store) => purgeWhole(store, actors));
};

/** Applies a tombstone, as from a copy of the store that is behind or ahead. */
export const applyTombstone: Operation = async (twin, actor) => {
  const { generation } = await twin.model.deletion.extent(actor);
  const next = (): number | undefined =>
    twin.maybe([Math.max(1, generation), generation + 1, generation + 2], 0.9);
  const tombstones = [actor, actor, 'urn:never/stored'].map((each) => ({
    hash: addressHash(each),
    generation: next(),
  }));
  const nowMs = twin.tick();
  await twin.same('deletion.applyTombstones', [actor, tombstones], async ({ deletion }) =>
    asSet(await deletion.applyTombstones(tombstones, nowMs)),
  );
};

/** Drops a journal's oldest entries, and keeps most of their ids. Some calls are out of date, or go too far. */
export const compact: Operation = async (twin, actor) => {
  const { random } = twin;
  const { first, head, generation } = await twin.model.deletion.extent(actor);
  const last = random.between(first - 1, head);
  const nowMs = twin.tick();
  const ids: KeptIds[] = [];
  for (const { input, position } of await twin.model.read(actor, first, last + 1 - first)) {
    const untilMs = input?.messageId.startsWith('node') ? Math.floor(nowMs) + 100 : null;
    if (input && random.chance(0.9)) keepId(ids, input.messageId, position, untilMs);
  }
  const compaction = {
    actor,
    first: first + +random.chance(0.05),
    generation: generation + +random.chance(0.05),
    snapshot: randomSnapshot(twin, last),
    note: JSON.stringify(twin.text()),
    ids,
    receivers: twin.some([...twin.actors, twin.text()], 3),
    nowMs,
  };
  if (await twin.same('deletion.compact', compaction, ({ deletion }) => deletion.compact(compaction)))
    twin.count('compactions');
};

/** What must change no answer. */
export const tidyUp: Operation = (twin) => {
  const call = twin.random.pick(['scrub', 'shrink']);
  return twin.same(`deletion.${call}`, [], ({ deletion }) => deletion[call]());
};

async function purgeWhole({ deletion }: Storage, actors: string[]): Promise<boolean> {
  for (let calls = 0; calls < 100; calls++) if (await deletion.purge(actors)) return true;
  return false;
}
