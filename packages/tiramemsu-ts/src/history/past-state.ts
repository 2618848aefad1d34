import { CompactedError, ErasedError, enteredStates } from '@vertep/store';
import type { CommittedEntry } from '../journal/entry-rows.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import { toSqlText } from '../sqlite/text.js';
import { type Cut, isWithin } from '../statements/cut.js';
import { type GraphState, stateOf, type StateRow } from '../state/current-state.js';

/** An actor's state at a cut. @throws CompactedError if the entries of that time are gone. */
export async function readPastState(
  journal: ShardJournal,
  address: string,
  cut: Cut,
  lastPosition: number = Infinity,
): Promise<GraphState | undefined> {
  try {
    return await fromKeyframe(journal, address, cut, lastPosition);
  } catch (error) {
    if (error instanceof ErasedError) return undefined;
    if (!(error instanceof CompactedError)) throw error;
    const [born] = await journal.file.scanner.all<{ tx: number; time: number }>(
      'SELECT born_tx AS tx, born_at AS time FROM actors JOIN journal_starts ON actor = id WHERE address = ?',
      [toSqlText(address)],
    );
    // A compaction may have come between the two reads, and left a newer keyframe.
    return born && isWithin(cut, born.tx, born.time)
      ? fromKeyframe(journal, address, cut, lastPosition)
      : undefined;
  }
}

/** The last keyframe within a cut, and the changes that the entries after it record. */
async function fromKeyframe(
  journal: ShardJournal,
  address: string,
  cut: Cut,
  lastPosition: number,
): Promise<GraphState | undefined> {
  const [keyframe] = await journal.file.scanner.all<StateRow>(
    `SELECT address, position, state FROM actors JOIN keyframes ON actor = actors.id
     WHERE address = ? AND tx <= ? AND time <= ? AND position <= ? ORDER BY position DESC LIMIT 1`,
    [toSqlText(address), cut.tx, cut.validAtMs ?? Infinity, lastPosition],
  );
  let state = keyframe && stateOf(keyframe);
  for await (const committed of journal.replay(address, cut, (state?.position ?? 0) + 1, lastPosition)) {
    state ??= firstState(address, committed);
    applyChange(state, committed);
  }
  return state;
}

/** What an actor's first entry says of it, before its change is applied. */
export function firstState(address: string, { entry, change }: CommittedEntry): GraphState {
  const { chartType: type = '', key = '' } = change?.identity ?? {};
  const { version } = entry;
  return { address, type, key, version, status: 'running', position: 0, states: [], variables: new Map() };
}

function applyChange(state: GraphState, { entry, change }: CommittedEntry): void {
  state.position = entry.position;
  if (!change) return;
  state.status = change.status ?? state.status;
  const before = state.states;
  if (change.version !== undefined) [state.version, state.states] = [change.version, []];
  if (change.entered.length > 0 || change.exited.length > 0) {
    const changed = new Set([...change.entered, ...change.exited]);
    const times = new Map(change.kept && before.map(({ id, enteredAtMs }) => [id, enteredAtMs]));
    const entered = enteredStates(change, entry.time, times).map(([id, enteredAtMs]) => ({
      id,
      enteredAtMs,
    }));
    state.states = state.states.filter(({ id }) => !changed.has(id)).concat(entered);
  }
  for (const [name, value] of change.variables) {
    if (value === null) state.variables.delete(name);
    else state.variables.set(name, value);
  }
}
