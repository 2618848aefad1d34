import {
  type ActorCounts,
  type ActorQuery,
  type ActorSummary,
  type Entry,
  type StateChange,
  enteredStates,
  hasEnded,
} from '@vertep/store';
import { type ActorRow, LAST, type Reading } from './schema.js';

/** An actor's row after more entries, of which there is at least one. It may change `before` in place. */
export function advanceRow(
  address: string,
  before: ActorRow | undefined,
  entries: readonly Entry[],
  changes: readonly (StateChange | undefined)[],
): ActorRow {
  const row: ActorRow = before ?? {
    address,
    type: changes[0]?.identity?.chartType ?? '',
    key: changes[0]?.identity?.key ?? '',
    version: entries[0]!.version,
    status: 'running',
    position: 0,
    states: new Map(),
    variables: new Map(),
    labels: [],
  };
  entries.forEach((entry, index) => applyChange(row, entry, changes[index]));
  const states = Array.from(row.states.keys(), (id) => `state ${id}`);
  row.labels = ['all', `type ${row.type}`, `version ${row.version}`, ...states].map((label) => [
    label,
    address,
  ]);
  return row;
}

function applyChange(row: ActorRow, { position, time }: Entry, change: StateChange | undefined): void {
  row.position = position;
  if (!change) return;
  if (change.status) {
    row.status = change.status;
    row.endedAtMs = hasEnded(change.status) ? time : undefined;
  }
  const entered = enteredStates(change, time, row.states);
  if (change.version !== undefined) {
    row.version = change.version;
    row.states.clear();
  }
  for (const id of change.exited) row.states.delete(id);
  for (const [id, enteredAtMs] of entered) row.states.set(id, enteredAtMs);
  for (const [name, value] of change.variables) {
    if (value === null) row.variables.delete(name);
    else row.variables.set(name, value);
  }
}

/** The rows that a query selects, by the narrowest label that it names. */
export async function findRows(tx: Reading, query: ActorQuery): Promise<ActorRow[]> {
  const label = labelOf(query);
  const lower = query.after === undefined ? [label] : [label, query.after];
  const range = IDBKeyRange.bound(lower, [label, LAST], true);
  const found: ActorRow[] = [];
  for await (const { value } of tx.objectStore('actors').index('label').iterate(range)) {
    if (found.length >= query.limit) break;
    if (isSelected(value, query)) found.push(value);
  }
  return found;
}

function labelOf({ inState, version, type }: ActorQuery): string {
  if (inState !== undefined) return `state ${inState}`;
  if (version !== undefined) return `version ${version}`;
  return type === undefined ? 'all' : `type ${type}`;
}

function isSelected(row: ActorRow, query: ActorQuery): boolean {
  const { inState, enteredBefore = Infinity, keyContains = '' } = query;
  return (
    (['type', 'version', 'status'] as const).every((field) => (query[field] ?? row[field]) === row[field]) &&
    row.key.includes(keyContains) &&
    (inState === undefined || row.states.get(inState)! < enteredBefore)
  );
}

/** `JournalStore.counts`. It reads every actor's row. */
export async function countActors(tx: Reading): Promise<ActorCounts[]> {
  const types = new Map<string, { actors: number; states: Map<string, number> }>();
  for await (const { value } of tx.objectStore('actors').iterate()) {
    const counts = types.get(value.type) ?? { actors: 0, states: new Map<string, number>() };
    types.set(value.type, counts);
    counts.actors++;
    for (const id of value.states.keys()) counts.states.set(id, (counts.states.get(id) ?? 0) + 1);
  }
  return Array.from(types, ([type, { actors, states }]) => ({
    type,
    actors,
    states: Array.from(states, ([id, count]) => ({ id, actors: count })),
  }));
}

/** A row as callers see it. */
export function summaryOf({ address, type, key, version, status, position, states }: ActorRow): ActorSummary {
  const active = Array.from(states, ([id, enteredAtMs]) => ({ id, enteredAtMs }));
  return { address, type, key, version, status, position, states: active };
}
