import type { ActorWrite } from '../journal/write.js';
import { LAST_ENTRY, sortKey } from './sort-key.js';

/** The index of one variable of one type. */
export interface VariableIndex {
  id: number;
  type: string;
  name: string;
}

/** A type has at most this many indexes, since each slows its turns. Other variables are searched by a scan. */
export const MAX_INDEXES_PER_TYPE = 32;

/** The id of an index with no entries. It stands for a variable that no actor has, so that a misspelt name builds none. */
export const EMPTY_INDEX = -1;

/** For each index that a write touches, the actor's new key in it, or undefined if it now has none. */
export function keyChanges(
  indexes: readonly VariableIndex[],
  { actor, entries, changes = [] }: ActorWrite,
): Map<number, string | undefined> {
  const keys = new Map<number, string | undefined>();
  const last = entries?.at(-1);
  if (!last) return keys;
  const actorType = actor.slice(0, actor.lastIndexOf('/'));
  for (const { id, type, name } of indexes) {
    if (type !== actorType) continue;
    if (name === LAST_ENTRY) keys.set(id, sortKey(last.time));
    for (let at = changes.length - 1; at >= 0 && !keys.has(id); at--) {
      const changed = changes[at]?.variables.findLast((variable) => variable[0] === name);
      if (changed) keys.set(id, sortKey(changed[1]));
    }
  }
  return keys;
}
