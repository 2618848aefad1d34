import type { ReminderEffect } from '@vertep/core';
import type { Message } from '@vertep/store';
import type { ActorState } from './state.js';
import { Backlog } from './backlog.js';
import { isDeferred } from './deferral.js';

/** What happens when an item's time comes. */
export type AgendaAction =
  /** The chart at this path gets the message. */
  | { kind: 'deliver'; path: string }
  /** The message goes into the outbox. */
  | { kind: 'send'; to: string; type: string; fromContent: boolean }
  | { kind: 'remind'; name: string; schedule: ReminderEffect['schedule'] }
  | { kind: 'restart'; path: string }
  | { kind: 'migrate'; to: string; migration: string };

/** A timer, or a message from one of an actor's charts to another or to itself. */
export interface AgendaItem {
  /** The message id, less `<actor>/entry/`. */
  id: string;
  dueAtMs: number;
  /** Whether it is a timer. Any other item is due at once. */
  delayed: boolean;
  /** The path of the chart that made it. */
  owner: string;
  action: AgendaAction;
  message: Omit<Message, 'messageId'>;
  /** The stamp of what began the turn that planned it. Absent under rules that have no stamps. */
  cause?: string | undefined;
}

/** What an item is cancelled by: a send id, a correlation id, the name of a reminder, or the child that it concerns. */
export type HandleKind = 'send' | 'request' | 'reminder' | 'child';

function handleOf(owner: string, kind: HandleKind, name: string): string {
  return `${owner} ${kind} ${name}`;
}

function handlesOf({ delayed, owner, action, message }: AgendaItem): string[] {
  const handles: string[] = [];
  if (owner) handles.push(handleOf(owner, 'child', ''));
  if ('path' in action && action.path && action.path !== owner)
    handles.push(handleOf(action.path, 'child', ''));
  if (!delayed) return handles;
  if (message.sendId !== undefined) handles.push(handleOf(owner, 'send', message.sendId));
  if (message.answers !== undefined) handles.push(handleOf(owner, 'request', message.answers));
  if (action.kind === 'remind') handles.push(handleOf(owner, 'reminder', action.name));
  return handles;
}

/** An item, and how many were planned before it. */
interface Planned {
  item: AgendaItem;
  order: number;
}

function byTurn(a: Planned, b: Planned): number {
  return a.item.dueAtMs - b.item.dueAtMs || a.order - b.order;
}

/** Whether an active state defers the event that an item would give a chart. */
export function isItemDeferred(state: ActorState, { action, owner, message }: AgendaItem): boolean {
  if (action.kind !== 'deliver' && action.kind !== 'remind') return false;
  const child = action.kind === 'deliver' ? action.path : owner;
  return isDeferred(state, { name: message.name, answers: message.answers, child });
}

/**
 * What an actor has planned for itself, by due time and then in the order of planning. It is part of the
 * replayed state, so a cancelled timer cannot be waiting anywhere else.
 */
export class Agenda {
  readonly #byId = new Map<string, Planned>();
  readonly #byHandle = new Map<string, Set<AgendaItem>>();
  readonly #backlog = new Backlog(byTurn);
  #planned = 0;
  /** The items that are not timers, in the order of planning. */
  #undelayed: Set<AgendaItem> | undefined;
  #bytes = 0;

  get size(): number {
    return this.#byId.size;
  }

  /** The length of all its payloads. */
  get bytes(): number {
    return this.#bytes;
  }

  get(id: string): AgendaItem | undefined {
    return this.#byId.get(id)?.item;
  }

  get first(): AgendaItem | undefined {
    return this.#backlog.first?.item;
  }

  /** The first item that is due, and that no active state defers. */
  firstDue(state: ActorState, nowMs: number): AgendaItem | undefined {
    const item = this.#backlog.firstOffered(
      state,
      (planned) => planned.item.dueAtMs <= nowMs && isItemDeferred(state, planned.item),
    )?.item;
    if (item && item.dueAtMs <= nowMs) return item;
    // What is no timer is due, even if it was planned under a clock that ran ahead.
    if (this.undelayed === 0 || state.time <= nowMs) return undefined;
    return this.toArray().find((each) => !each.delayed && !isItemDeferred(state, each));
  }

  /** The oldest item that is not a timer, unless an active state defers it. */
  firstUndelayed(state: ActorState): AgendaItem | undefined {
    const [item] = this.#undelayed ?? [];
    return item && !isItemDeferred(state, item) ? item : undefined;
  }

  /** It must not change meanwhile. */
  *[Symbol.iterator](): Generator<AgendaItem, void> {
    for (const { item } of this.#backlog) yield item;
  }

  toArray(): AgendaItem[] {
    return this.#backlog.toArray().map(({ item }) => item);
  }

  /** How many items are not timers. */
  get undelayed(): number {
    return this.#undelayed?.size ?? 0;
  }

  /** The items that have a handle, in order, found without looking at the others. */
  named(owner: string, kind: HandleKind, name: string): AgendaItem[] {
    return Array.from(this.#byHandle.get(handleOf(owner, kind, name)) ?? []).sort(
      (a, b) => a.dueAtMs - b.dueAtMs,
    );
  }

  add(item: AgendaItem): void {
    if (!item.delayed) (this.#undelayed ??= new Set()).add(item);
    this.#bytes += item.message.payload?.length ?? 0;
    for (const handle of handlesOf(item)) {
      this.#byHandle.set(handle, (this.#byHandle.get(handle) ?? new Set<AgendaItem>()).add(item));
    }
    const planned = { item, order: this.#planned++ };
    this.#byId.set(item.id, planned);
    this.#backlog.add(planned);
  }

  remove(item: AgendaItem): void {
    if (!item.delayed) this.#undelayed!.delete(item);
    this.#bytes -= item.message.payload?.length ?? 0;
    for (const handle of handlesOf(item)) {
      const items = this.#byHandle.get(handle)!;
      if (items.delete(item) && items.size === 0) this.#byHandle.delete(handle);
    }
    this.#backlog.remove(this.#byId.get(item.id)!);
    this.#byId.delete(item.id);
  }
}
