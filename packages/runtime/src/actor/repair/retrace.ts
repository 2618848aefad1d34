import { type Recordable, Recording, messageOf } from '@vertep/core';
import type { Entry, RecordedSend } from '@vertep/store';
import { Agenda } from '../state/agenda.js';
import type { ChartSource } from '../state/chart-version.js';
import { sameActor, sameValue } from '../state/same-value.js';
import type { ActorState } from '../state/state.js';
import { applyEntry } from '../turn/apply.js';
import type { EntryDetail } from '../turn/detail.js';
import { Draft } from '../turn/draft.js';
import { Differences, brief, shown } from './differences.js';
import type { StoredFacts } from './stored.js';

/** Reads an entry's values back, and computes those that a turn which has gone another way needs besides. */
class ForgivingRecording extends Recording {
  override take<Value extends Recordable>(compute: () => Value): Value {
    try {
      return super.take(compute);
    } catch {
      return compute();
    }
  }
}

/** Replay that does not stop where it disagrees with the journal. It notes the difference, and goes on. */
export class Retracing {
  state: ActorState;
  differences: Differences = new Differences();
  /** The event names of the requests that the journal shows no answer to, by correlation id, oldest first. */
  readonly unanswered: Map<string, { name: string; position: number }> = new Map();
  readonly #charts: ChartSource;
  readonly #work: ReadonlySet<string>;

  constructor(state: ActorState, charts: ChartSource, { work }: StoredFacts) {
    this.state = state;
    this.#charts = charts;
    this.#work = new Set(work.map(({ id }) => id));
  }

  takeEntry(entry: Entry, detail: EntryDetail | undefined): void {
    const { state } = this;
    const { position, input } = entry;
    if (entry.kind === 'repair') this.differences = new Differences();
    if (!state.session) state.version = this.#charts.version(entry.version);
    // The chart must still get the report of a job that replay has not started.
    if (detail?.job && !state.children?.has(detail.job.path)) delete detail.job;
    const draft = new Draft(state, this.#charts, entry.time, detail, entry);
    draft.recording = new ForgivingRecording(detail?.values ?? '[]');
    try {
      const replayed = applyEntry(draft, entry.kind, input).entry;
      if (replayed.digest !== entry.digest) this.#compare(entry, replayed);
    } catch (error) {
      this.differences.inJournal(position, `In replay the turn fails: ${brief(messageOf(error))}`);
      Object.assign(state, { position, time: entry.time });
    }
    if (input?.answers !== undefined) this.unanswered.delete(input.answers);
    entry.sends.forEach((send, index) => {
      if (send.correlationId !== undefined)
        this.unanswered.set(send.correlationId, { name: send.name, position });
      if (this.#work.has(`${position}/send/${index}`))
        this.#keepOwnSend(`${position}/send/${index}`, send, entry.time);
    });
  }

  /** Goes on from a snapshot of the present position, which holds the values that the actor really had. */
  takeSnapshot(stored: ActorState): void {
    const { state } = this;
    if (state.session && sameActor(stored, state)) return;
    const { data } = stored.session!;
    const names = Object.keys(data).filter((name) => !sameValue(data[name], state.session?.data[name]));
    for (const name of names) {
      const values = `${shown(data[name])}, and replay gives ${shown(state.session?.data[name])}`;
      this.differences.mended(state.position, `In the snapshot, ${name} is ${values}.`);
    }
    if (names.length === 0) this.differences.mended(state.position, 'The snapshot differs from replay.');
    this.state = stored;
  }

  #compare(entry: Entry, replayed: Entry): void {
    this.differences.otherDigest(entry.position);
    const [was, would] = [entry, replayed].map(({ sends }) =>
      sends
        .map(({ name, to, payload }) => `${name} to ${to}${payload === undefined ? '' : ` with ${payload}`}`)
        .join(', '),
    );
    if (was !== would)
      this.differences.inJournal(
        entry.position,
        `It sent [${brief(was!)}], and replay gives [${brief(would!)}].`,
      );
  }

  /** A send to one of the actor's own charts that still waits is delivered as its entry has it. */
  #keepOwnSend(
    id: string,
    { to, name, payload, sendId, correlationId }: RecordedSend,
    dueAtMs: number,
  ): void {
    const agenda = (this.state.agenda ??= new Agenda());
    const item = agenda.get(id);
    const path = to.slice(this.state.address.length + 1);
    if (item?.action.kind === 'deliver' && item.action.path === path && item.message.name === name) {
      item.message = { ...item.message, payload };
      return;
    }
    if (item) agenda.remove(item);
    const message = { name, payload, sendId, correlationId };
    agenda.add({ id, dueAtMs, delayed: false, owner: '', action: { kind: 'deliver', path }, message });
  }
}
