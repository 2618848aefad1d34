import type { MeterProvider, TracerProvider } from '@opentelemetry/api';
import { VertepError, checkOptions, option } from '@vertep/core';
import type { OpenTelemetryApi } from './api.js';
import { JobMetrics } from './job-metrics.js';
import { Metrics } from './metrics.js';
import { Spans } from './spans.js';
import type { Telemetry } from './telemetry.js';

const SCOPE = 'vertep';

/** The settings of `openTelemetry`. */
export interface OpenTelemetryOptions {
  /** The global one, by default. */
  tracerProvider?: TracerProvider | undefined;
  /** The global one, by default, which must be registered by now. */
  meterProvider?: MeterProvider | undefined;
  /** How many recent spans a later turn can be linked to. 50,000 by default. */
  rememberedSpans?: number | undefined;
}

/**
 * Reports a span for each turn, and metrics, through OpenTelemetry. Several nodes may share the result.
 * @example
 * import * as api from '@opentelemetry/api';
 * const node = createNode({ storage, telemetry: openTelemetry(api) });
 */
export function openTelemetry(api: OpenTelemetryApi, options: OpenTelemetryOptions = {}): Telemetry {
  if (!api?.trace || !api.metrics || !api.SpanKind) {
    throw new VertepError(
      'invalid-argument',
      "openTelemetry needs the whole API: `import * as api from '@opentelemetry/api'`.",
    );
  }
  checkOptions('openTelemetry', options, {
    tracerProvider: option.withMethods('a TracerProvider', 'getTracer'),
    meterProvider: option.withMethods('a MeterProvider', 'getMeter'),
    rememberedSpans: option.atLeast(1),
  });
  const { rememberedSpans = 50_000 } = options;
  const spans = new Spans(api, (options.tracerProvider ?? api.trace).getTracer(SCOPE), rememberedSpans);
  const meter = (options.meterProvider ?? api.metrics).getMeter(SCOPE);
  const [metrics, jobMetrics] = [new Metrics(meter), new JobMetrics(meter)];
  return {
    watch(countUnsent, jobs) {
      const stops = [metrics.watch(countUnsent), jobMetrics.watch(jobs)];
      return () => stops.forEach((stop) => stop());
    },
    sending: (actor, messageId) => spans.sending(actor, messageId),
    turn(report) {
      metrics.turn(report);
      spans.turn(report);
    },
    commit: (report) => metrics.commit(report),
    deadLetter: (actor, reason) => metrics.deadLetter(actor, reason),
    runaway: (actor) => metrics.runaway(actor),
    retentionHeldBack: (type, subscription) => metrics.retentionHeldBack(type, subscription),
    jobFailed: (worker) => jobMetrics.failed(worker),
  };
}
