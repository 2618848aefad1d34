import { messageOf } from '@vertep/core';
import type { JournalStore } from '@vertep/store';
import { OnFirstUse } from '../actor/state/on-first-use.js';
import type { Logger } from '../common/logger.js';
import type { JobSource, Telemetry } from './telemetry.js';
import type { TurnMeter } from './turn-meter.js';

const measuring = new OnFirstUse(() => import('./turn-meter.js'));

/** Measures a node's turns and commits for its `telemetry`. A node without that setting has no probe. */
export class Probe {
  readonly #logger: Logger;
  readonly #telemetry: Telemetry;
  #meter: TurnMeter | undefined;
  #warned = false;

  constructor(
    telemetry: Telemetry,
    logger: Logger,
    stopped: AbortSignal,
    countUnsent: () => number,
    jobs: JobSource,
  ) {
    this.#telemetry = telemetry;
    this.#logger = logger;
    const unwatch = telemetry.watch(countUnsent, jobs);
    stopped.addEventListener('abort', () => this.#safely(unwatch), { once: true });
  }

  readonly sending = (actor: string, messageId: string): void =>
    this.#safely(() => this.#telemetry.sending(actor, messageId));

  runaway(actor: string): void {
    this.#safely(() => this.#telemetry.runaway(actor));
  }

  retentionHeldBack(type: string, subscription: string): void {
    this.#safely(() => this.#telemetry.retentionHeldBack?.(type, subscription));
  }

  jobFailed(worker: string): void {
    this.#safely(() => this.#telemetry.jobFailed?.(worker));
  }

  /** Loads the code that measures turns and commits. A turn that comes sooner is made again once it is there. */
  load(): Promise<unknown> {
    return measuring.load();
  }

  /** `applyEntry`, measured. */
  readonly applyEntry: TurnMeter['applyEntry'] = (draft, kind, input, arrivedAtMs) =>
    this.#loadedMeter().applyEntry(draft, kind, input, arrivedAtMs);

  /** A store's `commit`, measured. */
  measuring(storage: Pick<JournalStore, 'commit'>): Pick<JournalStore, 'commit'> {
    const commit: JournalStore['commit'] = async (writes) => {
      if (!measuring.ifLoaded) await measuring.load();
      return this.#loadedMeter().commit(storage, writes);
    };
    return { commit };
  }

  #loadedMeter(): TurnMeter {
    return (this.#meter ??= new measuring.loaded.TurnMeter(this.#telemetry, (report) =>
      this.#safely(report),
    ));
  }

  /** Broken telemetry must not fail a turn, or fill the log. */
  #safely(report: () => void): void {
    try {
      report();
    } catch (error) {
      if (!this.#warned)
        this.#logger.error(`Telemetry failed, and may go on failing: ${messageOf(error)}`, { error });
      this.#warned = true;
    }
  }
}
