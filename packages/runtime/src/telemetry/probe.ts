import { type VertepError, messageOf } from '@vertep/core';
import type { ActorWrite, Entry, Message } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import { type Applied, agendaItemOf, applyEntry } from '../actor/apply.js';
import type { Draft } from '../actor/draft.js';
import type { Parts } from '../parts.js';
import type { PendingWrite } from '../turn/pending-write.js';
import { ChartNotLoaded } from '../versions/picked-charts.js';
import type { Telemetry, TurnReport } from './telemetry.js';

/** Measures a node's turns and commits for its `telemetry`. A node without that setting has no probe. */
export class Probe {
  readonly #parts: Parts;
  readonly #telemetry: Telemetry;
  /** The turns that wait for their commit. One that is dropped before then leaves no trace. */
  readonly #turns = new WeakMap<Entry, TurnReport>();
  #warned = false;

  constructor(parts: Parts, telemetry: Telemetry) {
    this.#parts = parts;
    this.#telemetry = telemetry;
    const unwatch = telemetry.watch(() => parts.activations.countUnsent());
    parts.stopping.signal.addEventListener('abort', () => this.#safely(unwatch), { once: true });
  }

  sending(actor: string, messageId: string): void {
    this.#safely(() => this.#telemetry.sending(actor, messageId));
  }

  /** `applyEntry`, measured. */
  applyEntry(draft: Draft, kind: Entry['kind'], input: Message | undefined): Applied {
    const report = beginReport(draft, kind, input);
    try {
      const applied = applyEntry(draft, kind, input);
      const { sends, timers, version } = applied.entry;
      report.version = version;
      report.hasSequel = sends.length > 0 || timers.length > 0 || draft.state.children !== undefined;
      this.#turns.set(applied.entry, report);
      return applied;
    } catch (error) {
      if (!(error instanceof ChartNotLoaded)) this.#end(report, { stage: 'macrostep', error });
      throw error;
    }
  }

  /** The store's `commit`, measured. */
  async commit(batch: readonly Activation[], writes: ActorWrite[]): Promise<(VertepError | undefined)[]> {
    const pending = batch.map((activation) => activation.inFlight!);
    const entries = pending.reduce((sum, write) => sum + write.entries.length, 0);
    const startReadingMs = performance.now();
    const report = (failed: boolean, errorAt: (index: number) => unknown): void => {
      const durationMs = performance.now() - startReadingMs;
      this.#safely(() => this.#telemetry.commit({ durationMs, entries, failed }));
      pending.forEach((write, index) => this.#settled(batch[index]!.address, write, errorAt(index)));
    };
    try {
      const refusals = await this.#parts.storage.commit(writes);
      report(false, (index) => refusals[index]);
      return refusals;
    } catch (error) {
      report(true, () => error);
      throw error;
    }
  }

  #settled(actor: string, write: PendingWrite, error: unknown): void {
    const arrivals = new Map(write.mail.map((mail) => [mail.message.messageId, mail.arrivedAtMs]));
    for (const entry of write.entries) {
      const report = this.#turns.get(entry)!;
      const arrivedAtMs = entry.input && arrivals.get(entry.input.messageId);
      if (arrivedAtMs !== undefined) report.mailboxAgeMs = Math.max(0, entry.time - arrivedAtMs);
      this.#end(report, error === undefined ? undefined : { stage: 'commit', error });
    }
    if (error !== undefined) return;
    for (const { reason } of write.deadLetters ?? [])
      this.#safely(() => this.#telemetry.deadLetter(actor, reason));
  }

  #end(report: TurnReport, failure: TurnReport['failure']): void {
    report.endReadingMs = performance.now();
    report.failure = failure;
    this.#safely(() => this.#telemetry.turn(report));
  }

  /** Broken telemetry must not fail a turn, or fill the log. */
  #safely(report: () => void): void {
    try {
      report();
    } catch (error) {
      if (!this.#warned)
        this.#parts.logger.error(`Telemetry failed, and may go on failing: ${messageOf(error)}`, { error });
      this.#warned = true;
    }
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
