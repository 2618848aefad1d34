import { timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import { HttpError } from '../http/errors.js';
import type { Incoming } from '../http/incoming.js';
import type { Access, Settings } from '../http/options.js';

/** Matching this is quicker than taking a host apart. */
const USUAL_LOOPBACK = /^(?:localhost|127\.0\.0\.1)(?::\d+)?$/;

/** Whether a host name or an IP address can only mean this machine. */
export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/**
 * Refuses a host name that the server was not told of. A page on another site can point its own name at this
 * server, and would then pass for the same origin. It cannot do that with an IP address, nor learn the token.
 */
export function checkHost(request: Incoming, { token, authorize, allowedHosts }: Settings): void {
  if (token !== undefined && !allowedHosts?.length) return;
  const host = hostOf(request);
  if (USUAL_LOOPBACK.test(host)) return;
  const name = host.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  if (isLoopback(name) || allowedHosts?.some((allowed) => allowed.toLowerCase() === name)) return;
  if (isIP(name) && (token !== undefined || authorize)) return;
  throw new HttpError(
    403,
    'host-refused',
    `This server does not answer to ${host}. Add its name to allowedHosts.`,
  );
}

/** The checks that need only the headers: the host, the origin and the token. */
export function checkCaller(request: Incoming, settings: Settings): void {
  checkHost(request, settings);
  if (isCrossOrigin(request)) {
    throw new HttpError(403, 'origin-refused', 'A page on another origin may not use this server.');
  }
  if (settings.token === undefined) return;
  const given = /^Bearer +(\S+)$/i.exec(request.header('authorization') ?? '')?.[1] ?? '';
  if (!isToken(given, settings.token)) {
    throw new HttpError(
      401,
      'unauthenticated',
      "Send this server's token as `Authorization: Bearer <token>`.",
    );
  }
}

/**
 * The checks on what a request wants to do.
 * @param request Called only for a hook, since to make a `Request` costs more than a turn.
 */
export async function checkAccess(request: () => Request, access: Access, settings: Settings): Promise<void> {
  if (settings.readOnly && access.action === 'write') {
    throw new HttpError(403, 'read-only', 'This server only reads. Send to a node that runs the actors.');
  }
  if (settings.authorize && (await settings.authorize(request(), access)) !== true) {
    throw new HttpError(
      403,
      'forbidden',
      `The operation ${access.operation} is not allowed for this caller.`,
    );
  }
}

function isCrossOrigin(request: Incoming): boolean {
  // The browser's own verdict also covers requests without an Origin, and holds behind a proxy.
  const site = request.header('sec-fetch-site');
  if (site !== undefined && site !== 'same-origin' && site !== 'none') return true;
  const origin = request.header('origin');
  if (origin === undefined || site === 'same-origin') return false;
  return !URL.canParse(origin) || new URL(origin).host !== hostOf(request);
}

function hostOf(request: Incoming): string {
  return (request.header('host') ?? '').toLowerCase();
}

/** Its time depends on the lengths alone, and not on how much of the token is right. */
function isToken(given: string, token: string): boolean {
  const [theirs, ours] = [Buffer.from(given), Buffer.from(token)];
  const isSameLength = theirs.length === ours.length;
  return timingSafeEqual(isSameLength ? theirs : ours, ours) && isSameLength;
}
