import { toJson } from '@vertep/core';
import type { ActorView, Emission } from '@vertep/runtime';
import { hasEnded } from '@vertep/store';
import jsonPatch from 'fast-json-patch';
import * as v from 'valibot';
import { HttpError } from '../errors.js';
import type { EventSink } from '../event-streams.js';
import type { Incoming } from '../incoming.js';
import { type Route, route } from '../route.js';
import { about, address, state, whole } from '../schemas.js';

/** A job does not wait for its listeners, so one that is this far behind is cut off. */
const MOST_UNREAD_BYTES = 4 * 1024 * 1024;
/** A patch that is longer than this is compared with the whole state, and the shorter is sent. */
const SHORT_PATCH_LENGTH = 1024;

const reading = { method: 'GET', action: 'read' } as const;

/** The routes that answer with server-sent events. */
export const streamRoutes: Route[] = [
  route({
    ...reading,
    operation: 'watch',
    path: '/v1/watch',
    summary: 'Each committed state, as a server-sent event whose id is its position. Last-Event-ID resumes.',
    input: v.strictObject({
      actor: address,
      from: v.optional(about('The first position to send. By default, the present one.', whole(0))),
      select: v.optional(about('The variables to send, with commas between. By default, all.', v.string())),
      patches: v.optional(
        about(
          'After the first state, send events named patch: a JSON Patch (RFC 6902) of the state before.',
          v.picklist(['true', 'false']),
        ),
      ),
    }),
    output: state,
    streams: 'state',
    async answer({ actor, from, select, patches }, { node, streams }, request) {
      const first = positionAfterLastEvent(request) ?? from;
      const { position, status } = await node.state(actor);
      // This status is how an EventSource is told not to reconnect.
      if (hasEnded(status) && (first ?? position) > position) return new Response(null, { status: 204 });
      const options = { from: first ?? position, select: select?.split(',').map((name) => name.trim()) };
      return streams.open(request, (sink) =>
        node.watch(actor, { ...options, ready: () => sink.ready() }).subscribe({
          next: stateWriter(sink, patches === 'true'),
          complete: () => sink.end(),
          error: (thrown: unknown) => sink.fail(thrown),
        }),
      );
    },
  }),
  route({
    ...reading,
    operation: 'emitted',
    path: '/v1/emitted',
    summary: "What an actor's jobs emit from now on, as server-sent events. None is stored.",
    input: v.strictObject({ actor: address }),
    output: v.object({ job: v.string(), attempt: v.number(), data: v.optional(v.unknown()) }),
    streams: 'emit',
    async answer({ actor }, { node, streams }, request) {
      // This refuses whatever is not an actor, while there is still a status to say so with.
      await node.journal(actor, { limit: 0 });
      return streams.open(request, (sink) =>
        node.emitted(actor).subscribe({
          next: (emission) => writeEmission(sink, emission),
          complete: () => sink.end(),
          error: (thrown: unknown) => sink.fail(thrown),
        }),
      );
    },
  }),
];

function positionAfterLastEvent(request: Incoming): number | undefined {
  const last = request.header('last-event-id');
  if (!last) return undefined;
  if (/^\d{1,15}$/.test(last)) return Number(last) + 1;
  throw new HttpError(400, 'invalid-request', 'Last-Event-ID must be a position.');
}

function stateWriter(sink: EventSink, sendsPatches: boolean): (view: ActorView) => void {
  let before: object | undefined;
  return (view) => {
    const after = toJson(view) as object;
    const patch = before && JSON.stringify(jsonPatch.compare(before, after));
    if (sendsPatches) before = after;
    if (patch && patch.length <= SHORT_PATCH_LENGTH) return sink.send('patch', patch, view.position);
    const whole = JSON.stringify(after);
    if (patch && patch.length < whole.length) sink.send('patch', patch, view.position);
    else sink.send('state', whole, view.position);
  };
}

function writeEmission(sink: EventSink, emission: Emission): void {
  if (sink.unreadBytes <= MOST_UNREAD_BYTES) return sink.send('emit', JSON.stringify(toJson(emission)));
  const message = 'The job emits faster than this stream is read, so some is lost. Listen again.';
  sink.fail(new HttpError(429, 'emissions-lost', message));
}
