import { messageOf } from '@vertep/core';
import { CorruptionError, type Entry, type Snapshot } from '@vertep/store';
import { digestOfText } from '../actor/digest.js';
import { parseSaved, restoreActor, saveActor, versionsIn } from '../actor/saved.js';
import { type ActorState, DEFAULT_SURROUNDINGS, newActor } from '../actor/state.js';
import { showState } from '../actor/state-change.js';
import type { Parts } from '../parts.js';
import type { Activation } from './activation.js';

const FORMAT = 's1';
const HEADER_LENGTH = FORMAT.length + 11;
/** A snapshot larger than this waits until the journal has grown by its size. */
const SMALL_SNAPSHOT_BYTES = 16_384;
const ENTRY_OVERHEAD_BYTES = 200;

/** Adds a snapshot to the pending write, if it is time for one. */
export function snapshotIfDue(activation: Activation, entry: Entry): void {
  const { snapshotInterval } = activation.parts.settings;
  if (activation.snapshotDebt > 0)
    activation.snapshotDebt -= ENTRY_OVERHEAD_BYTES + (entry.input?.payload?.length ?? 0);
  if (
    ++activation.entriesSinceSnapshot < snapshotInterval ||
    snapshotInterval === 0 ||
    activation.snapshotDebt > 0
  )
    return;
  activation.entriesSinceSnapshot = 0;
  try {
    const snapshot = snapshotOf(activation.state!);
    activation.write().snapshot = snapshot;
    activation.snapshotDebt = snapshot.body.length > SMALL_SNAPSHOT_BYTES ? snapshot.body.length : 0;
  } catch (error) {
    if (activation.warnedOfSnapshot) return;
    activation.warnedOfSnapshot = true;
    const warning = `No snapshot is taken, so activation replays more of the journal: ${messageOf(error)}`;
    activation.parts.logger.warn(warning, { actor: activation.address });
  }
}

/** The body starts with a digest of all data, and of whose it is. */
export function snapshotOf(state: ActorState): Snapshot {
  const saved = saveActor(state);
  return { position: state.position, body: header(state.address, state.position, saved) + saved };
}

export async function restoreSnapshot(
  parts: Parts,
  address: string,
  { position, body }: Snapshot,
): Promise<ActorState> {
  const text = body.slice(HEADER_LENGTH);
  if (!body.startsWith(header(address, position, text)))
    throw new CorruptionError('it does not match its digest.');
  const saved = parseSaved(text);
  await parts.registry.require(versionsIn(saved));
  const state = newActor(address, parts.registry.version(saved.version));
  restoreActor(state, saved, parts.registry);
  state.position = position;
  state.time = saved.time;
  state.surroundings = saved.surroundings ?? DEFAULT_SURROUNDINGS;
  showState(state, true);
  return state;
}

function header(address: string, position: number, text: string): string {
  return FORMAT + digestOfText(`${address} ${position} ${digestOfText(text)}`);
}
