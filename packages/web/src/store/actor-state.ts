import {
  type ActorSummary,
  type Entry,
  type StateChange,
  type VariableIndex,
  enteredStates,
  hasEnded,
  indexText,
  sortKeyOf,
} from '@vertep/store';
import type { ActorRow, SortKey } from './schema.js';

/** An actor's row after more entries, of which there is at least one. It may change `before` in place. */
export function advanceRow(
  address: string,
  before: ActorRow | undefined,
  entries: readonly Entry[],
  changes: readonly (StateChange | undefined)[],
  indexes: readonly VariableIndex[],
): ActorRow {
  const row: ActorRow = before ?? {
    address,
    type: changes[0]?.identity?.chartType ?? '',
    key: changes[0]?.identity?.key ?? '',
    version: entries[0]!.version,
    status: 'running',
    position: 0,
    lastEntryAtMs: 0,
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
  row.sortKeys = sortKeysOf(row, indexes);
  row.fromFormat1 = false;
  return row;
}

function applyChange(row: ActorRow, { position, time }: Entry, change: StateChange | undefined): void {
  row.position = position;
  row.lastEntryAtMs = time;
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

/** An actor's keys in the indexes of its type. */
export function sortKeysOf(row: ActorRow, indexes: readonly VariableIndex[]): SortKey[] {
  return indexes.flatMap(({ id, type, name }): SortKey[] => {
    const key = type === row.type && sortKeyOf(row, name);
    return key ? [[id, indexText(key, row.address)]] : [];
  });
}

/** A row as callers see it. */
export function summaryOf({ address, type, key, version, status, position, states }: ActorRow): ActorSummary {
  const active = Array.from(states, ([id, enteredAtMs]) => ({ id, enteredAtMs }));
  return { address, type, key, version, status, position, states: active };
}
