import { messageOf } from '@vertep/core';
import { CorruptionError, type Entry, type Snapshot, StorageError } from '@vertep/store';
import { applyEntry } from '../actor/apply.js';
import { detailOf } from '../actor/detail.js';
import { Draft, type TakenTransition } from '../actor/draft.js';
import { parseSaved, versionsIn } from '../actor/saved.js';
import { type ActorState, newActor } from '../actor/state.js';
import { ReplayDivergenceError } from '../errors.js';
import type { Parts } from '../parts.js';
import { restoreSnapshot } from './snapshots.js';

const PAGE = 1000;

/** The actor after an entry, from a snapshot at or before it, and any entries after that one already read. */
export async function rebuild(
  parts: Parts,
  address: string,
  { snapshot, entries }: { snapshot: Snapshot | undefined; entries: readonly Entry[] },
  position: number,
): Promise<ActorState> {
  let state: ActorState | undefined;
  while (snapshot && !state) {
    try {
      state = await restoreSnapshot(parts, address, snapshot);
    } catch (error) {
      if (error instanceof StorageError) throw error;
      const warning = `The snapshot at entry ${snapshot.position} is passed over: ${messageOf(error)}`;
      parts.logger.warn(warning, { actor: address });
      snapshot = await parts.storage.snapshot(address, snapshot.position - 1);
      entries = [];
    }
  }
  state ??= newActor(address, parts.registry.placeholder);
  await replayEntries(parts, state, entries);
  for await (const page of pages(parts, address, state.position + 1, position))
    await replayEntries(parts, state, page);
  return state;
}

/** The actor after an entry, without touching its activation. */
export async function stateAfter(parts: Parts, address: string, position: number): Promise<ActorState> {
  const snapshot = position > 0 ? await parts.storage.snapshot(address, position) : undefined;
  return rebuild(parts, address, { snapshot, entries: [] }, position);
}

/** The entries from one position to another, a page at a time. */
export async function* pages(
  parts: Parts,
  address: string,
  from: number,
  to: number,
): AsyncGenerator<Entry[]> {
  while (from <= to) {
    const page = await parts.storage.read(address, from, Math.min(PAGE, to - from + 1));
    if (page[0]?.position !== from)
      throw new CorruptionError(`The journal of ${address} lacks entry ${from}.`);
    yield page;
    from += page.length;
  }
}

/**
 * Applies entries that follow on from a state, and checks each digest. Nothing is sent or logged.
 * @returns Why the input of the last entry is a dead letter, if it is one.
 */
export async function replayEntries(
  parts: Parts,
  state: ActorState,
  entries: readonly Entry[],
  trace?: (transition: TakenTransition) => void,
): Promise<string | undefined> {
  let refusal: string | undefined;
  for (const entry of entries) {
    const detail = detailOf(entry);
    if (state.position === 0 || detail) {
      const picked = (detail?.loaded ?? []).flatMap((chart) => ('version' in chart ? chart.version : []));
      const adopted = detail?.after === undefined ? [] : versionsIn(parseSaved(detail.after));
      await parts.registry.require([entry.version, ...picked, ...adopted]);
      if (state.position === 0) state.version = parts.registry.version(entry.version);
    }
    const diverged = (what: string): Error => new ReplayDivergenceError(state.address, entry.position, what);
    if (entry.position !== state.position + 1) throw diverged(`entry ${state.position + 1} is missing`);
    const draft = new Draft(state, parts.registry, entry.time, detail, entry);
    draft.trace = trace;
    let replayed: Entry;
    try {
      replayed = applyEntry(draft, entry.kind, entry.input).entry;
    } catch (error) {
      throw diverged(`the turn fails (${messageOf(error)})`);
    }
    if (replayed.version !== entry.version)
      throw diverged(`it runs under ${replayed.version}, not ${entry.version}`);
    if (replayed.digest !== entry.digest)
      throw diverged(`the digest is ${replayed.digest}, not ${entry.digest}`);
    refusal = draft.refusal;
  }
  return refusal;
}
