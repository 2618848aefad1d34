import { ValueError } from '@vertep/core';
import type { Snapshot } from '@vertep/store';
import { snapshotInSteps } from '../../actor/state/snapshot.js';
import type { ActorState } from '../../actor/state/state.js';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { Life } from '../../drivers/life.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'journals' | 'life' | 'scheduler' | 'shell' | 'storage'>;

/** A bookmark is made between one and two such spans before the entry that was asked for. */
const SPAN = 1000;
const KEPT_MS = 60_000;

interface Bookmark {
  actor: string;
  generation: number;
  snapshot: Snapshot;
}

/** Each node has at most one. */
const bookmarks = new WeakMap<Life, Bookmark>();

/**
 * The state that the entry after a position is replayed on. The store has snapshots only near a journal's end, so one
 * who steps through its middle would replay it from the start at each step. This keeps a snapshot in memory for that.
 */
export async function stateToExplainFrom(
  drivers: Ports,
  actor: string,
  position: number,
): Promise<ActorState> {
  try {
    const snapshot = position >= 3 * SPAN ? await snapshotNear(drivers, actor, position) : undefined;
    if (snapshot) return await drivers.journals.rebuild(actor, { snapshot, entries: [] }, position, 'reads');
  } catch (error) {
    // The plain way needs no snapshot, and knows whether a repair follows a divergence.
    if (!(error instanceof ValueError || error instanceof ReplayDivergenceError)) throw error;
  }
  return drivers.journals.stateToGoOnFrom(actor, position);
}

async function snapshotNear(drivers: Ports, actor: string, position: number): Promise<Snapshot> {
  const { storage, journals, scheduler, shell } = drivers;
  const { first, generation } = await storage.deletion.extent(actor);
  const kept = bookmarks.get(drivers.life);
  const isOfUse =
    kept?.actor === actor &&
    kept.generation === generation &&
    kept.snapshot.position >= first &&
    kept.snapshot.position <= position;
  const [stored, marked] = [await storage.snapshot(actor, position), isOfUse ? kept.snapshot : undefined];
  const nearest = (marked?.position ?? 0) > (stored?.position ?? 0) ? marked : stored;
  if (nearest && position - nearest.position < 3 * SPAN) return nearest;

  const at = (Math.floor(position / SPAN) - 1) * SPAN;
  const state = await journals.rebuild(actor, { snapshot: nearest, entries: [] }, at, 'reads');
  const bookmark = { actor, generation, snapshot: await scheduler.run('reads', snapshotInSteps(state)) };
  bookmarks.set(drivers.life, bookmark);
  // An actor may be erased meanwhile, so its data must not stay in memory for long.
  shell.setTimer(KEPT_MS, () => bookmarks.get(drivers.life) === bookmark && bookmarks.delete(drivers.life), {
    background: true,
  });
  return bookmark.snapshot;
}
