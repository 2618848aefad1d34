import { randomUUID } from 'node:crypto';
import type { Node } from '@vertep/runtime';
import { HttpError } from '../http/errors.js';
import { FetchIncoming } from '../http/fetch-incoming.js';
import { checkOutsideSend } from '../http/reserved.js';
import { bodyOf, textOf } from '../http/text.js';
import type { BasicHttpSettings } from './settings.js';
import { BASIC_HTTP, ID_HEADER, readPost } from './wire.js';

/** Keeps a caller's ids apart from the runtime's own, and from those given to `send`. */
const ID_PREFIX = 'urn:vertep:basic-http:';

/** Takes in one POST, and answers once its event is durable. @throws VertepError */
export async function receive(node: Node, settings: BasicHttpSettings, request: Request): Promise<Response> {
  if (request.method !== 'POST') {
    const error = { code: 'wrong-method', message: 'An event is sent by POST.' };
    return Response.json({ error }, { status: 405, headers: { allow: 'POST' } });
  }
  const url = new URL(request.url);
  const to = addressIn(url);
  const body = bodyOf(new FetchIncoming(request), Buffer.from(await request.arrayBuffer()));
  const { name, payload } = readPost(url, body);
  await checkOutsideSend(node, to, name);
  const messageId = ID_PREFIX + (request.headers.get(ID_HEADER) || randomUUID());
  const raw = rawOf(url, request.headers, settings.rawHeaders, textOf(body));
  const { outcome } = await node.receive({
    to,
    message: { messageId, name, payload, originType: BASIC_HTTP, raw },
  });
  return Response.json({ messageId, outcome });
}

function addressIn({ pathname }: URL): string {
  try {
    return decodeURIComponent(pathname.slice(pathname.lastIndexOf('/') + 1));
  } catch (cause) {
    throw new HttpError(400, 'invalid-address', "End the path in the actor's address, percent-encoded.", {
      cause,
    });
  }
}

/** The journal keeps this for ever, and any header or the query may hold a credential. So only listed headers go in. */
function rawOf({ pathname }: URL, headers: Headers, kept: ReadonlySet<string>, body: string): string {
  const lines = Array.from(headers).flatMap(([name, value]) => (kept.has(name) ? `${name}: ${value}` : []));
  return [`POST ${pathname} HTTP/1.1`, ...lines, '', body].join('\r\n');
}
