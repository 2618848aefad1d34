import { rulesNumbered } from '@vertep/core';
import { CorruptionError, type Snapshot } from '@vertep/store';
import type { ChartSource } from './chart-version.js';
import { Hash } from './hash.js';
import { format1HashOf } from './hash-format-1.js';
import { readFormat1 } from './saved-format-1.js';
import { type SavedActor, linesOfActor, parseLines, restoreInSteps } from './saved.js';
import { type ActorState, DEFAULT_SURROUNDINGS, newActor } from './state.js';
import { showState } from './state-change.js';
import { STEP_LENGTH, finish } from './steps.js';

/* A snapshot's body is its format, a digest of whose it is and of all that follows, and the saved actor. */
const FORMAT = 's2';
const HEADER_LENGTH = FORMAT.length + 11;

/** @throws ValueError if a variable holds something that cannot be kept exactly. */
export function snapshotOf(state: ActorState): Snapshot {
  return finish(snapshotInSteps(state));
}

/** `snapshotOf`, with a pause after about every 64 kB. The state must not change until it has returned. */
export function* snapshotInSteps(state: ActorState): Generator<void, Snapshot> {
  const { address, position } = state;
  const lines: string[] = [];
  const header = yield* headerOf(address, position, linesOfActor(state), lines);
  lines[0] = header + lines[0]!;
  return { position, body: lines.join('\n') };
}

/**
 * The actor that a snapshot holds. One of format 1 is read in a single step.
 * @throws CorruptionError if it is damaged.
 */
export function* openSnapshotInSteps(
  address: string,
  { position, body }: Snapshot,
): Generator<void, SavedActor> {
  const text = body.slice(HEADER_LENGTH);
  if (body.startsWith('s1') && body.startsWith(format1Header(address, position, text)))
    return readFormat1(text);
  const lines: string[] = [];
  if (!body.startsWith(yield* headerOf(address, position, text.split('\n'), lines)))
    throw new CorruptionError('it does not match its digest.');
  return yield* parseLines(lines);
}

/** The state to replay on from. `charts` must have the versions that `versionsIn` lists. */
export function* stateOfSnapshotInSteps(
  address: string,
  position: number,
  saved: SavedActor,
  charts: ChartSource,
): Generator<void, ActorState> {
  const state = newActor(address, charts.version(saved.version));
  yield* restoreInSteps(state, saved, charts);
  state.position = position;
  state.time = saved.time;
  state.surroundings = saved.surroundings ?? DEFAULT_SURROUNDINGS;
  state.rules = rulesNumbered(saved.rules);
  showState(state, true);
  return state;
}

/** Hashes lines as they come, and gathers them in `taken`. */
function* headerOf(
  address: string,
  position: number,
  lines: Iterable<string>,
  taken: string[],
): Generator<void, string> {
  const digest = Hash.begin().text(address).number(position);
  let length = 0;
  for (const line of lines) {
    taken.push(line);
    digest.text(line);
    // A line of variables stands for a step's work, however short it came out.
    length += line.startsWith('[') && taken.at(-2)?.startsWith('[') ? STEP_LENGTH : line.length;
    if (length < STEP_LENGTH) continue;
    length = 0;
    yield;
  }
  return FORMAT + digest.finish();
}

function format1Header(address: string, position: number, text: string): string {
  return `s1${format1HashOf(`${address} ${position} ${format1HashOf(text)}`)}`;
}
