import type { Chart, Effect, ExternalEvent, MacrostepInput, Processor, StepInput } from '@vertep/core';
import type { Entry, Message, RecordedSend, RecordedTimer, Task } from '@vertep/store';
import { append } from '../append.js';
import type { Unsent } from '../messaging/unsent.js';
import { Agenda, type AgendaAction, type AgendaItem, type HandleKind } from '../timers/agenda.js';
import type { ChartVersion } from '../versions/chart-version.js';
import type { EntryDetail } from './detail.js';
import type { ActorState, RunningChart, Surroundings } from './state.js';

/** Where a turn gets the charts that it does not have yet. */
export interface ChartSource {
  /** A stored version, which the caller has made sure of. */
  version(iri: string): ChartVersion;
  /** What `srcexpr` gives under a parent. It may throw to have the turn made again once the file is read. */
  pick(state: ActorState, parent: Chart, src: string): { version: string } | { error: string };
}

/** A transition that a turn took. */
export type TakenTransition = Parameters<NonNullable<MacrostepInput['trace']>>[0];

/** A turn in the making. It is also the input of its macrosteps, which saves making strings that few read. */
export class Draft implements StepInput {
  readonly state: ActorState;
  readonly charts: ChartSource;
  readonly time: number;
  /** In replay, the entry as it was journaled. */
  readonly recorded: Entry | undefined;
  detail: EntryDetail | undefined;
  event: string | ExternalEvent = '';
  trace: ((transition: TakenTransition) => void) | undefined;

  sends: RecordedSend[] = [];
  readonly timers: RecordedTimer[] = [];
  readonly cancelled: string[] = [];
  /** The invoked charts that ran, for the digest. */
  touched: RunningChart[] | undefined;
  unsent: Unsent[] | undefined;
  putTasks: Task[] | undefined;
  removeTasks: Pick<Task, 'kind' | 'id'>[] | undefined;
  notes: Extract<Effect, { kind: 'log' | 'unhandled-error' }>[] | undefined;
  /** Why the input is a dead letter, if it is one. */
  refusal: string | undefined;

  #macrosteps = 0;
  #hasRequests = false;
  #others = 0;
  #picks = 0;

  constructor(state: ActorState, charts: ChartSource, time: number, detail?: EntryDetail, recorded?: Entry) {
    this.state = state;
    this.charts = charts;
    this.time = time;
    this.detail = detail;
    this.recorded = recorded;
  }

  get position(): number {
    return this.state.position + 1;
  }

  get seed(): string {
    return `${this.state.address}/entry/${this.#macrostepName()}`;
  }

  get requestPrefix(): string {
    return `${this.state.address}/request/${this.#hasRequests ? this.#macrostepName() : this.position}`;
  }

  get processors(): readonly Processor[] {
    return this.state.surroundings.processors;
  }

  get limits(): Surroundings['limits'] {
    return this.state.surroundings.limits;
  }

  /** An entry may hold several macrosteps, and each must make up other ids. */
  endMacrostep(effects: readonly Effect[]): void {
    this.#macrosteps++;
    for (const effect of effects)
      this.#hasRequests ||= effect.kind === 'send' && effect.request !== undefined;
  }

  #macrostepName(): string {
    return this.#macrosteps === 0 ? String(this.position) : `${this.position}.${this.#macrosteps}`;
  }

  /** An id, relative to `<actor>/entry/`, for something that is neither a send nor a timer. */
  nextId(noun: string): string {
    return `${this.position}/${noun}/${this.#others++}`;
  }

  /** Records a send, and gives its relative id. */
  recordSend(to: string, { name, payload, sendId, correlationId }: Omit<Message, 'messageId'>): string {
    this.sends = append(this.sends, { to, name, payload, sendId, correlationId });
    return `${this.position}/send/${this.sends.length - 1}`;
  }

  /** Plans something for the next turn. */
  plan(id: string, owner: string, action: AgendaAction, message: AgendaItem['message']): void {
    (this.state.agenda ??= new Agenda()).add({
      id,
      dueAtMs: this.time,
      delayed: false,
      owner,
      action,
      message,
    });
    this.putTask({ kind: 'work', id, dueAtMs: this.time, body: '{}' });
  }

  setTimer(atMs: number, owner: string, action: AgendaAction, message: AgendaItem['message']): void {
    const id = this.#nextTimerId();
    const dueAtMs = Math.min(Math.ceil(atMs), Number.MAX_SAFE_INTEGER);
    const { name, sendId } = message;
    this.timers.push({ id, name, dueAtMs });
    (this.state.agenda ??= new Agenda()).add({ id, dueAtMs, delayed: true, owner, action, message });
    this.putTask({ kind: 'timer', id, dueAtMs, body: JSON.stringify({ name, sendId }) });
  }

  /** In replay, the due time that the next timer had. */
  recordedDueTime(): number | undefined {
    return this.recorded?.timers[this.timers.length]?.dueAtMs;
  }

  #nextTimerId(): string {
    return `${this.position}/timer/${this.timers.length}`;
  }

  /** Takes an item off the agenda. */
  take(item: AgendaItem): void {
    this.state.agenda!.remove(item);
    this.removeTask(item.delayed ? 'timer' : 'work', item.id);
  }

  cancelAll(): void {
    this.cancel(this.state.agenda?.toArray());
  }

  /** Cancels some of what a child has planned, or is planned for it. */
  cancelOfChild(path: string, matches: (item: AgendaItem) => boolean): void {
    this.cancel(this.state.agenda?.named(path, 'child', '').filter(matches));
  }

  cancelTimers(owner: string, kind: HandleKind, name: string): void {
    this.cancel(this.state.agenda?.named(owner, kind, name));
  }

  cancel(items: readonly AgendaItem[] = []): void {
    for (const item of items) {
      this.take(item);
      if (item.delayed) this.cancelled.push(item.id);
    }
  }

  putTask(task: Task): void {
    this.putTasks = append(this.putTasks, task);
  }

  removeTask(kind: Task['kind'], id: string): void {
    this.removeTasks = append(this.removeTasks, { kind, id });
  }

  /** What an `srcexpr` gives. The entry records it, so that replay reads no file. */
  pickChart(parent: Chart, src: string): { version: string } | { error: string } {
    const loaded = ((this.detail ??= {}).loaded ??= []);
    return (loaded[this.#picks++] ??= this.charts.pick(this.state, parent, src));
  }
}
