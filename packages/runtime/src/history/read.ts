import { VertepError, checkOptions, invalidArgument, statesOf } from '@vertep/core';
import type { ActorQuery, Task } from '@vertep/store';
import { pages, replayEntries, stateAfter } from '../activation/replay.js';
import type { TakenTransition } from '../actor/draft.js';
import { type ActorState, newActor } from '../actor/state.js';
import { unsentOf } from '../messaging/unsent.js';
import type { Parts } from '../parts.js';
import { atLeast } from '../settings.js';
import type { ChartVersion } from '../versions/chart-version.js';
import { type ActorView, type JournalEntry, dataOf, entryView, viewOf } from './view.js';

const TEXT_FILTERS = ['type', 'version', 'status', 'inState', 'keyContains', 'after'] as const;

/** An armed timer. */
export interface PendingTimer {
  address: string;
  /** The message id that it will fire under. */
  messageId: string;
  /** The name of its event. */
  event: string;
  sendId: string | undefined;
  dueAtMs: number;
}

/** A send that its receiver does not hold yet. */
export interface UnsentMessage {
  messageId: string;
  to: string;
  event: { name: string; data: unknown };
  sentAtMs: number;
}

/** What `find` selects by. */
export interface FindQuery extends Omit<ActorQuery, 'limit' | 'enteredBefore'> {
  /** The actor entered `inState` before this time. */
  enteredBefore?: number | Date | undefined;
  /** 100, by default. */
  limit?: number | undefined;
}

/** An actor that `find` selected. */
export interface FoundActor extends Omit<ActorView, 'data'> {
  address: string;
  type: string;
  key: string;
  /** When it entered `inState`, or else its newest state. */
  enteredAtMs: number;
}

/** What one entry did. */
export interface Explanation {
  before: ActorView | undefined;
  after: ActorView;
  transitions: TakenTransition[];
}

export function readState(parts: Parts, address: string): Promise<ActorView> {
  return readActor(parts, address, undefined, viewOf);
}

export function readStateAt(parts: Parts, address: string, position: number): Promise<ActorView> {
  // A missing position is a mistake, and must not pass for the present.
  return readActor(parts, address, position ?? NaN, viewOf);
}

/**
 * Looks at an actor after an entry or, with no position, as last committed. The store is always asked for the head,
 * so no read is stale, on any node. `look` must copy what it keeps, since it may be given the live state.
 */
export async function readActor<Result>(
  parts: Parts,
  address: string,
  position: number | undefined,
  look: (state: ActorState, child: string | undefined) => Result,
): Promise<Result> {
  const { actor, child } = await parts.directory.require(address);
  if (position !== undefined) {
    await checkPosition(parts, actor, position, 0);
    return look(await replayTo(parts, actor, position), child);
  }
  const head = await parts.storage.head(actor);
  const activation = parts.activations.find(actor);
  const committed =
    activation?.state?.position === head &&
    !activation.inFlight?.entries.length &&
    !activation.pending?.entries.length;
  return look(committed && head > 0 ? activation.state! : await replayTo(parts, actor, head), child);
}

function replayTo(parts: Parts, actor: string, position: number): Promise<ActorState> | ActorState {
  return position === 0
    ? newActor(actor, parts.registry.latestFor(actor))
    : stateAfter(parts, actor, position);
}

export async function checkPosition(
  parts: Parts,
  actor: string,
  position: number,
  least: number,
): Promise<void> {
  const head = await parts.storage.head(actor);
  if (Number.isInteger(position) && position >= least && position <= head) return;
  throw new VertepError(
    'no-such-position',
    `${actor} has ${head} entries, so it has no position ${position}.`,
  );
}

export async function explain(parts: Parts, address: string, position: number): Promise<Explanation> {
  const { actor, child } = await parts.directory.require(address);
  await checkPosition(parts, actor, position, 1);
  const state = await stateAfter(parts, actor, position - 1);
  const before = position > 1 ? viewOf(state, child) : undefined;
  const transitions: TakenTransition[] = [];
  await replayEntries(parts, state, await parts.storage.read(actor, position, 1), (taken) =>
    transitions.push(taken),
  );
  return { before, after: viewOf(state, child), transitions };
}

export async function readJournal(
  parts: Parts,
  address: string,
  options: { from?: number | undefined; limit?: number | undefined } = {},
): Promise<JournalEntry[]> {
  checkOptions('journal', options, ['from', 'limit']);
  const { from = 1, limit = Infinity } = options;
  const { actor } = await parts.directory.require(address);
  const first = Math.max(1, Math.ceil(atLeast(0, 'from', from)));
  const last = Math.min(await parts.storage.head(actor), first + Math.floor(atLeast(0, 'limit', limit)) - 1);
  const entries: JournalEntry[] = [];
  for await (const page of pages(parts, actor, first, last))
    for (const entry of page) entries.push(entryView(actor, entry));
  return entries;
}

export async function pendingTimers(
  parts: Parts,
  options: { limit?: number | undefined } = {},
): Promise<PendingTimer[]> {
  checkOptions('pendingTimers', options, ['limit']);
  const tasks = await parts.storage.due({
    kind: 'timer',
    untilMs: Number.MAX_SAFE_INTEGER,
    limit: wholeLimit(options.limit ?? 1000),
  });
  return tasks.map((task) => timerOf(task.actor, task));
}

export async function timersOf(parts: Parts, address: string): Promise<PendingTimer[]> {
  const { actor } = await parts.directory.require(address);
  return (await parts.storage.tasks(actor, 'timer'))
    .map((task) => timerOf(actor, task))
    .sort((a, b) => a.dueAtMs - b.dueAtMs);
}

function timerOf(address: string, { id, dueAtMs, body }: Task): PendingTimer {
  const { name, sendId } = JSON.parse(body) as { name: string; sendId?: string };
  return { address, messageId: `${address}/entry/${id}`, event: name, sendId, dueAtMs: dueAtMs! };
}

export async function unsentOfActor(parts: Parts, address: string): Promise<UnsentMessage[]> {
  const { actor } = await parts.directory.require(address);
  return unsentOf(actor, await parts.storage.tasks(actor, 'send')).map(({ to, message, sentAtMs }) => {
    return {
      messageId: message.messageId,
      to,
      event: { name: message.name, data: dataOf(message.payload) },
      sentAtMs,
    };
  });
}

export async function find(parts: Parts, options: FindQuery = {}): Promise<FoundActor[]> {
  checkOptions('find', options, [...TEXT_FILTERS, 'enteredBefore', 'limit']);
  const wrong = TEXT_FILTERS.find((name) => options[name] !== undefined && typeof options[name] !== 'string');
  if (wrong) {
    const wanted = wrong === 'after' ? 'the last `address` of the page before' : 'a string';
    throw invalidArgument(`\`${wrong}\` of find must be ${wanted}.`);
  }
  if (options.status !== undefined && options.status !== 'running' && options.status !== 'done')
    throw invalidArgument("`status` of find is 'running' or 'done'.");
  const { limit = 100, enteredBefore, ...query } = options;
  if (enteredBefore !== undefined && (query.inState === undefined || Number.isNaN(+enteredBefore))) {
    throw invalidArgument('enteredBefore is a time, and needs inState.');
  }
  const actors = await parts.storage.actors({
    ...query,
    enteredBefore: enteredBefore && +enteredBefore,
    limit: wholeLimit(limit),
  });
  await parts.registry.require(Array.from(new Set(actors.map(({ version }) => version))));
  return actors.map(({ states, ...actor }) => {
    const places = placesOf(parts.registry.version(actor.version));
    const ids = states.map(({ id }) => id).sort((a, b) => places.get(a)!.order - places.get(b)!.order);
    const entered = states.filter(({ id }) => id === (query.inState ?? id));
    const enteredAtMs = entered.reduce((latest, state) => Math.max(latest, state.enteredAtMs), -Infinity);
    const configuration = ids.filter((id) => places.get(id)!.atomic);
    return Object.assign(actor, { configuration, states: ids, enteredAtMs });
  });
}

function wholeLimit(limit: number): number {
  return Math.min(Math.floor(atLeast(0, 'limit', limit)), 2 ** 31 - 1);
}

const placesByVersion = new WeakMap<ChartVersion, Map<string, { order: number; atomic: boolean }>>();

function placesOf(version: ChartVersion): Map<string, { order: number; atomic: boolean }> {
  let places = placesByVersion.get(version);
  if (!places) {
    const states = Array.from(statesOf(version.machine.chart));
    places = new Map(
      states.map((state, order) => [
        state.id,
        { order, atomic: state.states.every(({ kind }) => kind === 'history') },
      ]),
    );
    placesByVersion.set(version, places);
  }
  return places;
}
