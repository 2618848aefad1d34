import { activeStates } from '@vertep/core';
import type { StateChange } from '@vertep/store';
import { Format1Hash } from '../state/hash-format-1.js';
import type { Draft } from './draft.js';

/**
 * Covers what the charts wrote, which `draft.writes` has taken in, then the configuration, the sends, the timers and
 * the state change. It does not cover data that the turn left alone.
 */
export function digestOf(draft: Draft, change: StateChange | undefined): string {
  const hash = draft.writes;
  if (!hash) return shallowDigestOf(draft, change);
  draft.writes = undefined;
  hash.texts(draft.state.shownStates);
  if (draft.touched) {
    for (const { path, machine, session } of draft.touched)
      hash.text(path).texts(activeStates(machine, session));
  }
  for (const { to, name, payload, sendId, stamp } of draft.sends) {
    // A stamp covers the rest of its send.
    if (stamp !== undefined) hash.text(stamp);
    else hash.text(to).text(name).text(payload).text(sendId);
  }
  for (const { id, name, dueAtMs } of draft.timers) hash.text(id).text(name).number(dueAtMs);
  hash.texts(draft.cancelled);
  if (change) {
    for (const [name, value] of change.variables) {
      hash.text(name);
      if (typeof value === 'number') hash.number(value);
      else hash.text(typeof value).text(String(value instanceof Date ? +value : value));
    }
  }
  return hash.finish();
}

/** The digest of rules 1, which misses what is written inside an object. */
function shallowDigestOf(draft: Draft, change: StateChange | undefined): string {
  const digest = new Format1Hash();
  digest.addAll(draft.state.shownStates);
  if (draft.touched) {
    for (const { path, machine, session } of draft.touched)
      digest.add(path).addAll(activeStates(machine, session));
  }
  for (const { to, name, payload, sendId } of draft.sends) digest.add(to).add(name).add(payload).add(sendId);
  for (const { id, name, dueAtMs } of draft.timers) digest.add(id).add(name).add(String(dueAtMs));
  digest.addAll(draft.cancelled);
  if (change) {
    for (const [name, value] of change.variables) {
      digest
        .add(name)
        .add(typeof value)
        .add(String(value instanceof Date ? +value : value));
    }
  }
  return digest.finish();
}
