import type { ActorWrite, Entry, JournalStore, Message } from '@vertep/store';
import { agendaItemOf } from '../actor/turn/agenda-item.js';
import { type Applied, applyEntry } from '../actor/turn/apply.js';
import type { Draft } from '../actor/turn/draft.js';
import { RolledBackError } from '../common/errors.js';
import type { Telemetry, TurnReport } from './telemetry.js';
import { ChartNotLoaded } from '../actor/state/on-first-use.js';

/** Times a node's turns and commits, and reports each turn once its commit has ended. */
export class TurnMeter {
  readonly #telemetry: Telemetry;
  readonly #safely: (report: () => void) => void;
  /** The turns that wait for their commit. One that is dropped before then leaves no trace. */
  readonly #turns = new WeakMap<Entry, TurnReport>();

  /** @param safely Makes a call of the telemetry, which may throw. */
  constructor(telemetry: Telemetry, safely: (report: () => void) => void) {
    this.#telemetry = telemetry;
    this.#safely = safely;
  }

  /** `applyEntry`, measured. */
  applyEntry(draft: Draft, kind: Entry['kind'], input: Message | undefined, arrivedAtMs?: number): Applied {
    const report = beginReport(draft, kind, input);
    if (arrivedAtMs !== undefined) report.mailboxAgeMs = Math.max(0, draft.time - arrivedAtMs);
    try {
      const applied = applyEntry(draft, kind, input);
      const { sends, timers, version } = applied.entry;
      report.version = version;
      report.errors = draft.detail?.errors;
      report.rolledBack = draft.detail?.rolledBack;
      report.hasSequel = sends.length > 0 || timers.length > 0 || draft.state.children !== undefined;
      this.#turns.set(applied.entry, report);
      return applied;
    } catch (error) {
      // A turn that is rolled back is reported with the entry that stands for it. A failed start has none.
      if (error instanceof RolledBackError && error.messageId !== undefined) throw error;
      if (error instanceof RolledBackError) report.errors = error.errors;
      if (!(error instanceof ChartNotLoaded)) this.#end(report, { stage: 'macrostep', error });
      throw error;
    }
  }

  /** A store's `commit`, measured. */
  async commit(
    storage: Pick<JournalStore, 'commit'>,
    writes: readonly ActorWrite[],
  ): ReturnType<JournalStore['commit']> {
    const entries = writes.reduce((sum, write) => sum + (write.entries?.length ?? 0), 0);
    const startReadingMs = performance.now();
    const report = (failed: boolean, errorAt: (index: number) => unknown): void => {
      const durationMs = performance.now() - startReadingMs;
      this.#safely(() => this.#telemetry.commit({ durationMs, entries, failed }));
      writes.forEach((write, index) => this.#written(write, errorAt(index)));
    };
    try {
      const refusals = await storage.commit(writes);
      report(false, (index) => refusals[index]);
      return refusals;
    } catch (error) {
      report(true, () => error);
      throw error;
    }
  }

  #written({ actor, entries = [], deadLetters = [] }: ActorWrite, error: unknown): void {
    for (const entry of entries) {
      const report = this.#turns.get(entry);
      if (report) this.#end(report, error === undefined ? undefined : { stage: 'commit', error });
    }
    if (error === undefined)
      for (const { reason } of deadLetters) this.#safely(() => this.#telemetry.deadLetter(actor, reason));
  }

  #end(report: TurnReport, failure: TurnReport['failure']): void {
    report.endReadingMs = performance.now();
    report.failure = failure;
    this.#safely(() => this.#telemetry.turn(report));
  }
}

function beginReport(draft: Draft, kind: Entry['kind'], input: Message | undefined): TurnReport {
  const { state, position, time } = draft;
  const item = input && agendaItemOf(state, input);
  const startReadingMs = performance.now();
  return {
    actor: state.address,
    position,
    kind,
    version: state.version.iri,
    event: input?.name,
    messageId: input?.messageId,
    startReadingMs,
    endReadingMs: startReadingMs,
    timerLagMs: item?.delayed ? Math.max(0, time - item.dueAtMs) : undefined,
    hasSequel: false,
  };
}
