import type { SavedSession } from '@vertep/core';
import type { Message } from '@vertep/store';
import type { AgendaItem } from './agenda.js';
import type { Child } from './child.js';
import type { Inheritance } from './inheritance.js';
import type { SavedChart } from './saved-actor.js';
import type { Surroundings } from './state.js';

/*
 * The stored schema of an actor. It is lines of JSON, each a record that names its kind: the actor, its root chart, each
 * child with its own chart, and the agenda in order. A chart's variables follow its record, as lines of `writeExactly`.
 *
 * Journals hold this for ever. Add a kind of record, a tagged variant or an optional field, but never change one. The
 * types here are written out, so that a change to the runtime's own types fails to compile until it has a stored form.
 */

export type SavedRecord = ActorRecord | ChartRecord | ChildRecord | AgendaRecord;

export interface ActorRecord {
  record: 'actor';
  format: 2;
  version: string;
  time: number;
  rules: number;
  /** As an entry records them. Absent if they are the default ones. */
  surroundings?: Surroundings | undefined;
  /** Set if an operator has stopped it. */
  stopped?: 'paused' | 'terminated' | undefined;
  inherited?: InheritanceRecord | undefined;
}

export interface InheritanceRecord {
  heirs: string[];
  sent: [
    content: string,
    sends: {
      id: string;
      correlationId?: string | undefined;
      answer?: Omit<Message, 'messageId'> | undefined;
    }[],
  ][];
  requests: {
    owner: string;
    to: string;
    type: string;
    fromContent: boolean;
    message: Omit<Message, 'messageId'>;
    timeoutMs?: number | undefined;
  }[];
}

/** The session of the child before it, or else of the actor. */
export interface ChartRecord {
  record: 'chart';
  sessionId: string;
  status: 'running' | 'done';
  invoked: boolean;
  states: string[];
  history: [historyId: string, states: string[]][];
  bound: string[];
  invocations: { invokeId: string; stateId: string; index: number }[];
  requests: { correlationId: string; stateId: string; index: number }[];
  invokeCount: number;
  engine?: string | undefined;
}

export interface ChildRecord {
  record: 'child';
  path: string;
  parent: string;
  invokeId: string;
  stateId: string;
  index: number;
  source:
    | { kind: 'inline' }
    | { kind: 'version'; version: string }
    | { kind: 'scxml'; text: string }
    | { kind: 'job'; type: string; src: string | undefined; content: string | undefined; timeoutMs?: number };
  data: string;
  policy: { when: 'on-failure' | 'always'; limit: number; windowMs: number; backoffMs: number } | undefined;
  startedAt: number;
  run: string | undefined;
  key: string | undefined;
  items: number;
  beganAgain?: { run: string; claim: number } | undefined;
  restartTimesMs: number[];
}

export interface AgendaRecord {
  record: 'agenda';
  id: string;
  dueAtMs: number;
  delayed: boolean;
  owner: string;
  action:
    | { kind: 'deliver'; path: string }
    | { kind: 'send'; to: string; type: string; fromContent: boolean }
    | { kind: 'remind'; name: string; schedule: { periodMs: number } | { cron: string; timezone: string } }
    | { kind: 'restart'; path: string }
    | { kind: 'migrate'; to: string; migration: string };
  message: Omit<Message, 'messageId'>;
  cause?: string | undefined;
}

/** A record must name every field of what it stores, the optional ones too. */
type Covering<Stored> = Record<keyof Stored, unknown>;

export function recordOfInheritance({ heirs, sent, requests }: Inheritance): InheritanceRecord {
  return structuredClone({ heirs: [...heirs], sent: [...sent], requests } satisfies Covering<Inheritance>);
}

export function inheritanceOfRecord(stored: InheritanceRecord): Inheritance {
  const { heirs, sent, requests } = structuredClone(stored);
  return { heirs: new Set(heirs), sent: new Map(sent), requests };
}

export function recordOfChart(session: Omit<SavedSession, 'data'>): ChartRecord {
  const { sessionId, status, invoked, states, history, bound, invocations, requests, invokeCount } = session;
  const fields = { sessionId, status, invoked, states, history, bound, invocations, requests, invokeCount };
  return { record: 'chart', ...({ ...fields, engine: session.engine } satisfies Covering<typeof session>) };
}

export function chartOfRecord(stored: ChartRecord, lines: string[]): SavedChart {
  const { record: _, ...fields } = stored;
  return { ...fields, data: lines };
}

export function recordOfChild(child: Omit<Child, 'chart'>): ChildRecord {
  const { path, parent, invokeId, stateId, index, source, data, policy } = child;
  const { startedAt, run, key, items, beganAgain, restartTimesMs } = child;
  const start = { path, parent, invokeId, stateId, index, source, data, policy };
  const fields = { ...start, startedAt, run, key, items, beganAgain, restartTimesMs };
  return { record: 'child', ...(fields satisfies Covering<typeof child>) };
}

export function childOfRecord(stored: ChildRecord): Omit<Child, 'chart'> {
  const { record: _, ...fields } = stored;
  return fields;
}

export function recordOfItem({
  id,
  dueAtMs,
  delayed,
  owner,
  action,
  message,
  cause,
}: AgendaItem): AgendaRecord {
  const fields = { id, dueAtMs, delayed, owner, action, message, cause };
  return { record: 'agenda', ...(fields satisfies Covering<AgendaItem>) };
}

export function itemOfRecord(stored: AgendaRecord): AgendaItem {
  const { record: _, ...fields } = stored;
  return fields;
}
