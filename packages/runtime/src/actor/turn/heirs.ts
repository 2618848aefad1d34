import type { Message } from '@vertep/store';
import type { Child } from '../state/child.js';
import { Hash } from '../state/hash.js';
import type { EarlierSend } from '../state/inheritance.js';
import type { ActorState } from '../state/state.js';
import type { Draft } from './draft.js';

// A fork or a rewound actor inherits timers, jobs and requests that may have run their course already. They, and all
// that comes of them, are its heirs. What a turn on an heir sends keeps the key that the same content had the first
// time. A turn on any other input is new work, and gets new keys.

const REDRIVEN = /^(?:urn:vertep:redrive:)+/;

/** All that an actor has planned, has running or waits for. */
export function pendingIn(state: ActorState): Set<string> {
  const ids = new Set(state.agenda?.toArray().map(({ id }) => id));
  for (const id of state.session?.requests?.keys() ?? []) ids.add(id);
  for (const { run, chart } of state.children?.values() ?? []) {
    if (run !== undefined && !chart) ids.add(run);
    for (const id of chart?.session.requests?.keys() ?? []) ids.add(id);
  }
  return ids;
}

/** The id of the job run, request or agenda item that a turn's input comes from. Other inputs give their own id. */
export function lineOf({ state, input, detail }: Draft): string | undefined {
  const id = detail?.job?.run ?? input?.answers ?? input?.messageId.replace(REDRIVEN, '');
  const prefix = `${state.address}/entry/`;
  return id?.startsWith(prefix) ? id.slice(prefix.length) : id;
}

/** Puts what a turn on an heir has begun in the place of that heir. */
export function passOn(heirs: Set<string>, draft: Draft, position: number): void {
  const { state, input, detail } = draft;
  if (draft.refusal === undefined && detail?.job?.outcome !== 'item') heirs.delete(lineOf(draft)!);
  for (const id of draft.cancelled) heirs.delete(id);
  for (const { id } of draft.putTasks ?? []) {
    const item = state.agenda?.get(id);
    // A reminder's next tick is a new occurrence.
    if (item && !(item.action.kind === 'remind' && item.message.name === input?.name)) heirs.add(id);
  }
  for (const { correlationId } of draft.sends) if (correlationId !== undefined) heirs.add(correlationId);
  for (const { run } of jobsStartedAt(state, position)) heirs.add(run!);
}

export function jobsStartedAt({ children }: ActorState, position: number): Child[] {
  return Array.from(children?.values() ?? []).filter(
    ({ source, run, startedAt }) => source.kind === 'job' && run !== undefined && startedAt === position,
  );
}

export function contentOfSend(to: string, { name, payload }: Pick<Message, 'name' | 'payload'>): string {
  return Hash.begin().text(to).text(name).text(payload).finish();
}

export function contentOfJob({ source, data }: Child): string {
  const { type, src, content } = source as Extract<Child['source'], { kind: 'job' }>;
  return Hash.begin().text(type).text(src).text(content).text(data).finish();
}

/** Uses up the oldest earlier send or job with this content. Only a turn on an heir may ask. */
export function takeEarlier({ state }: Draft, content: string): EarlierSend | undefined {
  const { sent } = state.inherited!;
  const earlier = sent.get(content)?.shift();
  if (sent.get(content)?.length === 0) sent.delete(content);
  return earlier;
}
