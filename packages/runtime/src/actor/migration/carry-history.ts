import type { Chart, SavedSession } from '@vertep/core';
import { type Migration, renamed } from './migration.js';
import { type Place, lineOf, treeOf } from './tree.js';

type History = SavedSession['history'];

/**
 * What an actor's history states have recorded, in terms of the new chart. The record of one that the new chart
 * has done away with is dropped.
 * @throws If a record would be lost or changed on the way.
 */
export function carryHistory(history: History, migration: Migration, from: Chart, to: Chart): History {
  if (history.length === 0) return history;
  const [before, after] = [treeOf(from), treeOf(to)];
  const rename = (id: string): string => renamed(migration, id);
  const carried: History = [];
  for (const [id, recorded] of history) {
    const place = after.get(rename(id));
    if (place?.state.kind === 'history') {
      const ids = [...new Set(recorded.map(rename))];
      if (
        !fitsInside(
          place.parent!,
          ids.map((each) => after.get(each)),
        )
      ) {
        throw new Error(
          `its history state ${id} has recorded ${recorded.join(', ')}, which has no place in the new chart; ` +
            'history follows `renameStates`, not `mapConfiguration`',
        );
      }
      // What a history state that has become shallow remembers is its parent's children, and nothing below them.
      const childAbove = (each: string): string =>
        lineOf(after.get(each)).find((above) => after.get(above)!.parent === place.parent)!;
      const isCutShort = before.get(id)!.state.depth === 'deep' && place.state.depth !== 'deep';
      carried.push([place.state.id, isCutShort ? [...new Set(ids.map(childAbove))] : ids]);
      continue;
    }
    const parent = before.get(id)!.parent!.state;
    const known = new Set(parent.states.map((state) => rename(state.id)));
    const heir = after
      .get(rename(parent.id))
      ?.state.states.find((state) => state.kind === 'history' && !known.has(state.id));
    if (heir)
      throw new Error(
        `its history state ${id} would lose its record; rename it to ${heir.id} in \`renameStates\``,
      );
  }
  return carried;
}

/** Whether these states all exist inside another, and can be active together. */
function fitsInside(top: Place, places: readonly (Place | undefined)[]): boolean {
  const activeChild = new Map<Place, Place>();
  for (const place of places) {
    if (!place || place === top || place.state.kind === 'history') return false;
    for (let at = place; at !== top; at = at.parent) {
      if (!at.parent) return false;
      if (at.parent.state.kind !== 'parallel' && (activeChild.get(at.parent) ?? at) !== at) return false;
      activeChild.set(at.parent, at);
    }
  }
  return true;
}
