import type * as OpenTelemetry from '@opentelemetry/api';
import { messageOf } from '@vertep/core';
import { Address, identityOf } from '../common/address.js';
import type { OpenTelemetryApi } from './api.js';
import { Recent } from './recent.js';
import type { TurnReport } from './telemetry.js';

/** The id of a send, a timer or a result begins with the IRI of the entry that started it. */
const STARTING_ENTRY = /^(.+\/entry\/\d+)\//s;

/**
 * Makes a span of each turn. Span contexts are kept beside the messages, never in them, since messages are
 * journaled.
 */
export class Spans {
  readonly #api: OpenTelemetryApi;
  readonly #tracer: OpenTelemetry.Tracer;
  /** By receiver and message id. */
  readonly #callers: Recent<OpenTelemetry.SpanContext>;
  /** By entry IRI. */
  readonly #turns: Recent<OpenTelemetry.SpanContext>;

  constructor(api: OpenTelemetryApi, tracer: OpenTelemetry.Tracer, rememberedSpans: number) {
    this.#api = api;
    this.#tracer = tracer;
    this.#callers = new Recent(rememberedSpans);
    this.#turns = new Recent(rememberedSpans);
  }

  sending(actor: string, messageId: string): void {
    const caller = this.#api.trace.getActiveSpan()?.spanContext();
    if (caller) this.#callers.set(`${actor} ${messageId}`, caller);
  }

  turn(report: TurnReport): void {
    const { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } = this.#api;
    const { actor, messageId, failure } = report;
    const { chartType } = identityOf(actor);
    const entry = Address.entry(actor, report.position);
    const cause = messageId === undefined ? undefined : STARTING_ENTRY.exec(messageId)?.[1];
    const caller = this.#callers.get(`${actor} ${messageId}`);
    // A link rather than a parent: actors may go on sending for months, and a trace has to end.
    const linked = cause === undefined ? undefined : this.#turns.get(cause);
    const attributes = {
      'vertep.actor': actor,
      'vertep.chart.type': chartType,
      'vertep.chart.version': report.version,
      'vertep.entry': entry,
      'vertep.entry.kind': report.kind,
      'vertep.event': report.event,
      'vertep.cause': cause,
      'messaging.message.id': messageId,
    };
    const span = this.#tracer.startSpan(
      `turn ${chartType}`,
      {
        kind: SpanKind.CONSUMER,
        startTime: report.startReadingMs,
        attributes,
        links: linked ? [{ context: linked }] : [],
      },
      // The active context is that of whoever happened to start the batch.
      caller ? trace.setSpanContext(ROOT_CONTEXT, caller) : ROOT_CONTEXT,
    );
    if (failure) {
      const message = messageOf(failure.error);
      span.setAttribute('error.type', failure.stage).setStatus({ code: SpanStatusCode.ERROR, message });
    } else if (report.rolledBack !== undefined) {
      span
        .setAttribute('error.type', 'rolled-back')
        .setStatus({ code: SpanStatusCode.ERROR, message: report.rolledBack });
    }
    for (const { message, state, handled } of report.errors ?? []) {
      const error = { 'exception.message': message, 'vertep.state': state, 'vertep.handled': handled };
      span.addEvent('exception', error, report.endReadingMs);
    }
    // A commit that reports a failure may have happened all the same, and then its sends go out.
    if (report.hasSequel && span.isRecording()) this.#turns.set(entry, span.spanContext());
    span.end(report.endReadingMs);
  }
}
