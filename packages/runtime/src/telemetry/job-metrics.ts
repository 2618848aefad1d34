import type { BatchObservableResult, Counter, Meter, ObservableGauge } from '@opentelemetry/api';
import type { JobCounts } from '@vertep/store';
import type { JobSource } from './telemetry.js';

const STATUSES = ['waiting', 'running', 'failed'] as const;

type Totals = Pick<JobCounts, (typeof STATUSES)[number]> & { ageMs: number };

/** The instruments for jobs. The stores are read only when a collector asks. */
export class JobMetrics {
  readonly #failures: Counter;
  readonly #backlog: ObservableGauge;
  readonly #oldestAge: ObservableGauge;
  /** One for each running node. */
  readonly #sources = new Set<JobSource>();
  /** A gauge keeps its last value, so a worker that once had jobs goes on being reported, with 0. */
  readonly #workers = new Set<string>();

  constructor(meter: Meter) {
    this.#failures = meter.createCounter('vertep.jobs.failures', {
      unit: '{attempt}',
      description: 'Failed attempts of jobs, by worker',
    });
    this.#backlog = meter.createObservableGauge('vertep.jobs.backlog', {
      unit: '{job}',
      description: 'Jobs in the store, by worker and status',
    });
    this.#oldestAge = meter.createObservableGauge('vertep.jobs.oldest_age', {
      unit: 's',
      description: "The age of each worker's oldest waiting or running job",
    });
    meter.addBatchObservableCallback((result) => this.#observe(result), [this.#backlog, this.#oldestAge]);
  }

  watch(source: JobSource): () => void {
    this.#sources.add(source);
    return () => void this.#sources.delete(source);
  }

  failed(worker: string): void {
    this.#failures.add(1, { 'vertep.worker': worker });
  }

  async #observe(result: BatchObservableResult): Promise<void> {
    const totals = new Map(Array.from(this.#workers, (worker) => [worker, noJobs()]));
    // Nodes that share a store count its jobs once.
    const byStore = new Map(Array.from(this.#sources, (source) => [source.store, source]));
    for (const { store, now } of byStore.values()) {
      for (const counts of await store.counts()) {
        const total = totals.get(counts.worker) ?? noJobs();
        for (const status of STATUSES) total[status] += counts[status];
        if (counts.oldestAtMs !== undefined) total.ageMs = Math.max(total.ageMs, now() - counts.oldestAtMs);
        totals.set(counts.worker, total);
        this.#workers.add(counts.worker);
      }
    }
    for (const [worker, total] of totals) {
      for (const status of STATUSES)
        result.observe(this.#backlog, total[status], { 'vertep.worker': worker, 'vertep.status': status });
      result.observe(this.#oldestAge, total.ageMs / 1000, { 'vertep.worker': worker });
    }
  }
}

function noJobs(): Totals {
  return { waiting: 0, running: 0, failed: 0, ageMs: 0 };
}
