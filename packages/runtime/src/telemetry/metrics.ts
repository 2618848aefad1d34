import type { Counter, Histogram, Meter, ObservableResult } from '@opentelemetry/api';
import { identityOf } from '../common/address.js';
import type { CommitReport, TurnReport } from './telemetry.js';

const SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600];
const ENTRIES = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 4096];

/** The instruments. No attribute holds a key or an event name, which would have no bound. */
export class Metrics {
  readonly #turns: Counter;
  readonly #errors: Counter;
  readonly #deadLetters: Counter;
  readonly #runaways: Counter;
  readonly #heldBack: Counter;
  readonly #commitDuration: Histogram;
  readonly #commitSize: Histogram;
  readonly #timerLag: Histogram;
  readonly #mailboxAge: Histogram;
  /** One for each running node. */
  readonly #backlogs = new Set<() => number>();

  constructor(meter: Meter) {
    const histogram = (name: string, unit: string, bounds: number[], description: string): Histogram =>
      meter.createHistogram(name, { unit, description, advice: { explicitBucketBoundaries: bounds } });
    this.#turns = meter.createCounter('vertep.turns', { unit: '{turn}', description: 'Turns, by outcome' });
    this.#errors = meter.createCounter('vertep.chart.errors', {
      unit: '{error}',
      description: "Errors that charts' code raised, by whether a transition took them",
    });
    this.#deadLetters = meter.createCounter('vertep.dead_letters', {
      unit: '{message}',
      description: 'Dead letters, by reason',
    });
    this.#runaways = meter.createCounter('vertep.runaways', {
      unit: '{actor}',
      description: 'Actors that made work faster than it could be done',
    });
    this.#heldBack = meter.createCounter('vertep.retention.held_back', {
      unit: '{deletion}',
      description: 'Deletions that were put off because a subscription has yet to read the entries',
    });
    this.#commitDuration = histogram('vertep.commit.duration', 's', SECONDS, 'Time in the store, per commit');
    this.#commitSize = histogram('vertep.commit.size', '{entry}', ENTRIES, 'Entries per commit');
    this.#timerLag = histogram('vertep.timer.lag', 's', SECONDS, 'From the due time of a timer to its turn');
    this.#mailboxAge = histogram(
      'vertep.mailbox.age',
      's',
      SECONDS,
      'From the arrival of a message to its turn',
    );
    meter
      .createObservableGauge('vertep.outbox.backlog', {
        unit: '{message}',
        description: 'Committed sends that their receivers do not yet hold',
      })
      .addCallback((result) => this.#observeBacklog(result));
  }

  watch(countUnsent: () => number): () => void {
    this.#backlogs.add(countUnsent);
    return () => void this.#backlogs.delete(countUnsent);
  }

  turn({ actor, failure, errors, rolledBack, timerLagMs, mailboxAgeMs }: TurnReport): void {
    const type = { 'vertep.chart.type': identityOf(actor).chartType };
    const outcome = failure
      ? `${failure.stage}-failed`
      : rolledBack === undefined
        ? 'committed'
        : 'rolled-back';
    this.#turns.add(1, { ...type, 'vertep.outcome': outcome });
    // A turn whose commit failed runs again, and its errors count then.
    if (failure?.stage !== 'commit')
      for (const { handled } of errors ?? []) this.#errors.add(1, { ...type, 'vertep.handled': handled });
    if (failure) return;
    if (timerLagMs !== undefined) this.#timerLag.record(timerLagMs / 1000, type);
    if (mailboxAgeMs !== undefined) this.#mailboxAge.record(mailboxAgeMs / 1000, type);
  }

  commit({ durationMs, entries, failed }: CommitReport): void {
    this.#commitDuration.record(durationMs / 1000, { 'vertep.outcome': failed ? 'failed' : 'committed' });
    if (!failed && entries > 0) this.#commitSize.record(entries);
  }

  deadLetter(actor: string, reason: string): void {
    this.#deadLetters.add(1, { 'vertep.chart.type': identityOf(actor).chartType, 'vertep.reason': reason });
  }

  runaway(actor: string): void {
    this.#runaways.add(1, { 'vertep.chart.type': identityOf(actor).chartType });
  }

  retentionHeldBack(type: string, subscription: string): void {
    this.#heldBack.add(1, { 'vertep.chart.type': type, 'vertep.subscription': subscription });
  }

  #observeBacklog(result: ObservableResult): void {
    let unsent = 0;
    for (const countUnsent of this.#backlogs) unsent += countUnsent();
    result.observe(unsent);
  }
}
