import type * as OpenTelemetry from '@opentelemetry/api';

/**
 * What `import * as api from '@opentelemetry/api'` gives. The caller passes it in, so the runtime never loads it.
 * Only the members in use are named, so that the caller's copy may be of another version.
 */
export interface OpenTelemetryApi extends Pick<
  typeof OpenTelemetry,
  'ROOT_CONTEXT' | 'SpanKind' | 'SpanStatusCode'
> {
  trace: Pick<OpenTelemetry.TraceAPI, 'getTracer' | 'getActiveSpan' | 'setSpanContext'>;
  metrics: OpenTelemetry.MeterProvider;
}
