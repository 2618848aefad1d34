import type { Entry } from './entry.js';
import { hasEnded } from './status.js';
import type { StateChange } from './write.js';

/** What the entries of one write come to for the states that a store holds. */
export interface NetStates {
  /** When each state was entered, or null if it was left. If the version changed, all others are left too. */
  times: Map<string, number | null>;
  /** For some of those: the stored state whose time replaces that one. */
  kept: Map<string, string>;
}

/** The states that a change enters at `time`, each with the time that counts, given those of the states before. */
export function enteredStates(
  { entered, kept }: StateChange,
  time: number,
  before: ReadonlyMap<string, number | null>,
): [id: string, enteredAtMs: number][] {
  if (!kept) return entered.map((id) => [id, time]);
  const keptTimes = new Map(kept.map(([id, formerId]) => [id, before.get(formerId)]));
  return entered.map((id) => [id, keptTimes.get(id) ?? time]);
}

/** Gives undefined if no change touches a state. */
export function netStates(
  entries: readonly Entry[],
  changes: readonly (StateChange | undefined)[],
): NetStates | undefined {
  let net: NetStates | undefined;
  for (let index = 0; index < changes.length; index++) {
    const change = changes[index];
    if (!change || (change.version === undefined && change.entered.length + change.exited.length === 0))
      continue;
    net ??= { times: new Map(), kept: new Map() };
    const entered = enteredStates(change, entries[index]!.time, net.times);
    if (change.version !== undefined) net = { times: new Map(), kept: keptBy(change, net) };
    else for (const id of [...change.exited, ...change.entered]) net.kept.delete(id);
    for (const id of change.exited) net.times.set(id, null);
    for (const [id, time] of entered) net.times.set(id, time);
  }
  return net;
}

/** When the entries of one write end their actor. Null if their last change of status does not, and undefined if there is none. */
export function endOf(
  entries: readonly Entry[],
  changes: readonly (StateChange | undefined)[],
): number | null | undefined {
  const index = changes.findLastIndex((change) => change?.status);
  if (index < 0) return undefined;
  return hasEnded(changes[index]!.status) ? entries[index]!.time : null;
}

function keptBy({ kept = [] }: StateChange, before: NetStates): Map<string, string> {
  const stored = new Map<string, string>();
  for (const [id, formerId] of kept) {
    const storedId = before.times.has(formerId) ? before.kept.get(formerId) : formerId;
    if (storedId !== undefined) stored.set(id, storedId);
  }
  return stored;
}
