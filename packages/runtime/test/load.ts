import { MemoryStore } from 'vertep';
import { wrap } from './world.js';

export const MB = 1024 * 1024;
export const range = (length) => Array.from({ length }, (_, index) => index);

/** A memory store that keeps the writes of each commit, and counts the entries that are read and the ids looked up. */
export function watchedStore() {
  const inner = new MemoryStore();
  const seen = { commits: [], entriesRead: 0, lookUps: 0 };
  const storage = wrap(inner, {
    commit: (writes) => (seen.commits.push(writes), inner.commit(writes)),
    known: (ids) => ((seen.lookUps += ids.length), inner.known(ids)),
    async read(actor, from, limit) {
      const page = await inner.read(actor, from, limit);
      seen.entriesRead += page.length;
      return page;
    },
    async load(actors) {
      const loaded = await inner.load(actors);
      for (const { entries } of loaded) seen.entriesRead += entries.length;
      return loaded;
    },
  });
  return { storage, seen };
}

/** The data of each input that an actor has journaled. */
export const dataOfInputs = async (node, actor) =>
  (await node.journal(actor, { limit: 100_000 })).flatMap(({ input }) => (input ? [input.data] : []));

export const SINK = `<state id="on"><transition event="*"/></state>`;
