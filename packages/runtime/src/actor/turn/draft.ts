import {
  type Chart,
  type ChartFunctions,
  type Effect,
  type ExternalEvent,
  type MacrostepInput,
  type Processor,
  LimitError,
  Recording,
  type Rules,
  type StepInput,
} from '@vertep/core';
import type { Entry, JobWrite, Message, RecordedSend, RecordedTimer, Task } from '@vertep/store';
import { append } from '../../common/append.js';
import type { TurnError } from '../../common/turn-error.js';
import type { Unsent } from '../state/unsent.js';
import { Agenda, type AgendaAction, type AgendaItem, type HandleKind } from '../state/agenda.js';
import type { ChartSource } from '../state/chart-version.js';
import type { Hash } from '../state/hash.js';
import { causeOf } from './stamps.js';
import type { EntryDetail } from './detail.js';
import type { ActorState, RunningChart, Surroundings } from '../state/state.js';

/** Roughly what an entry or a task takes in the store, besides its payloads. */
export const ROW_BYTES = 200;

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
  /** The entry's digest in the making, unless its rules have the shallow one. */
  writes: Hash | undefined;
  /** The entry's input, and what lies behind it if the actor itself brought it about. */
  input: Message | undefined;
  earlierCause: string | undefined;
  /** Whether the input comes of something that a fork or a rewind inherited. */
  isHeir = false;
  /** For the requests that this turn has made, the stamped correlation id by the one that the step gave. */
  stampedRequests: Map<string, string> | undefined;
  /** In a live turn: the worker that a send is for, if it is for one. */
  workerOf: ((unsent: Unsent) => string | undefined) | undefined;
  trace: ((transition: TakenTransition) => void) | undefined;

  sends: RecordedSend[] = [];
  readonly timers: RecordedTimer[] = [];
  readonly cancelled: string[] = [];
  /** The invoked charts that ran, for the digest. */
  touched: RunningChart[] | undefined;
  unsent: Unsent[] | undefined;
  putTasks: Task[] | undefined;
  removeTasks: Pick<Task, 'kind' | 'id'>[] | undefined;
  jobs: JobWrite[] | undefined;
  /** What an engine has left for after the commit: a stamp of each piece, and its idempotency key. */
  works: { content: string; key: string }[] | undefined;
  /** For the log: what the charts logged, and the errors that they did not handle. */
  notes: Extract<Effect, { kind: 'log' | 'error' }>[] | undefined;
  errors: TurnError[] | undefined;
  /** The error for which the turn must be rolled back. */
  fatal: TurnError | undefined;
  /** Replay never rolls back: it does what the entry says. */
  mayRollBack: boolean;
  /** In an entry that is rolled back, what the chart would have been given, if that is not the input itself. */
  withheld: Message | undefined;
  /** Why the input is a dead letter, if it is one. */
  refusal: string | undefined;

  #macrosteps = 0;
  #hasRequests = false;
  #others = 0;
  #picks = 0;
  #byteLimit = Infinity;
  #bytes = 0;
  #recording: Recording | undefined;
  #cause: string | undefined;

  constructor(state: ActorState, charts: ChartSource, time: number, detail?: EntryDetail, recorded?: Entry) {
    this.state = state;
    this.charts = charts;
    this.time = time;
    this.detail = detail;
    this.recorded = recorded;
    this.mayRollBack = recorded === undefined;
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

  get functions(): ChartFunctions | undefined {
    return this.charts.functionsFor(this.state.address, this.state.version);
  }

  get rules(): Rules {
    return this.state.rules;
  }

  /** The stamp of what began this turn, unless its rules have no stamps. */
  get cause(): string | undefined {
    if (!this.rules.stampedIds) return undefined;
    return (this.#cause ??= causeOf(this.input, this.earlierCause, this.detail));
  }

  get recording(): Recording {
    return (this.#recording ??= new Recording(this.recorded && (this.detail?.values ?? '[]')));
  }

  set recording(recording: Recording) {
    this.#recording = recording;
  }

  /** A text that replay must give again, though a later version may word or compute it otherwise. */
  recordText(text: string): string {
    return this.rules.recordsValues ? this.recording.take(() => text) : text;
  }

  /** Puts the values and the errors of a live turn into its entry. */
  completeDetail(): void {
    if (this.errors) (this.detail ??= {}).errors ??= this.errors;
    const values = this.#recording?.text;
    if (values !== undefined) (this.detail ??= {}).values = values;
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
  recordSend(
    to: string,
    { name, payload, sendId, correlationId }: Omit<Message, 'messageId'>,
    stamp?: string,
  ): string {
    this.countBytes({ payload });
    this.sends = append(this.sends, { to, name, payload, sendId, correlationId, stamp });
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
      cause: this.cause,
    });
    this.putTask({ kind: 'work', id, dueAtMs: this.time, body: '{}' });
  }

  setTimer(atMs: number, owner: string, action: AgendaAction, message: AgendaItem['message']): void {
    this.countBytes(message);
    const id = this.#nextTimerId();
    const dueAtMs = Math.min(Math.ceil(atMs), Number.MAX_SAFE_INTEGER);
    const { name, sendId } = message;
    this.timers.push({ id, name, dueAtMs });
    (this.state.agenda ??= new Agenda()).add({
      id,
      dueAtMs,
      delayed: true,
      owner,
      action,
      message,
      cause: this.cause,
    });
    this.putTask({ kind: 'timer', id, dueAtMs, body: JSON.stringify({ name, sendId }) });
  }

  /** In replay, the due time that the next timer had, if it was one for this event. */
  recordedDueTime(name: string): number | undefined {
    const timer = this.recorded?.timers[this.timers.length];
    return timer?.name === name ? timer.dueAtMs : undefined;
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

  /** Has a live turn fail as soon as its sends and timers pass this size, before they can fill the heap. */
  limitBytes(limit: number): void {
    this.#byteLimit = limit;
  }

  /** Lets a macrostep stop at that limit, rather than make all its payloads first. */
  get turnBytes(): number {
    return this.#byteLimit;
  }

  countBytes({ payload }: Pick<Message, 'payload'>): void {
    if ((this.#bytes += ROW_BYTES + (payload?.length ?? 0)) <= this.#byteLimit) return;
    const message = `A turn of ${this.state.address} sends or schedules more than ${this.#byteLimit} bytes.`;
    throw new LimitError(
      'turnBytes',
      `${message} Spread that over several turns, or raise limits.turnBytes.`,
    );
  }

  putTask(task: Task): void {
    this.putTasks = append(this.putTasks, task);
  }

  writeJob(write: JobWrite): void {
    this.jobs = append(this.jobs, write);
  }

  removeTask(kind: Task['kind'], id: string): void {
    this.removeTasks = append(this.removeTasks, { kind, id });
  }

  /** What an `srcexpr` gives. The entry records it, so that replay reads no file. */
  pickChart(parent: Chart, src: string): { version: string } | { error: string } {
    const loaded = ((this.detail ??= {}).loaded ??= []);
    return (loaded[this.#picks++] ??= this.charts.pick(this.state.address, parent, src));
  }
}
