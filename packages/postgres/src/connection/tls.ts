import { existsSync } from 'node:fs';
import { VertepError } from '@vertep/core';

/** What each `sslmode` tries, in order, as parameters that make `pg` behave as libpq does. */
const ATTEMPTS = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'require']],
  ['prefer', ['require', 'disable']],
  ['require', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
  // This one is the driver's own.
  ['no-verify', ['prefer']],
]);

/** `pg` takes each of these for `verify-full`, unless the URL has `uselibpqcompat=true`. Its users rely on that. */
const CHECKED_BY_DRIVER = ['allow', 'prefer', 'require', 'verify-ca'];

/** With no `sslmode`, the driver takes any of these to decide the matter, and checks the certificate if it uses TLS. */
const DRIVER_SETTINGS = ['ssl', 'sslrootcert', 'sslcert', 'sslkey', 'sslnegotiation'];

const NO_TLS = 'The server does not support SSL connections';
/** What a server answers when no line of `pg_hba.conf` admits this kind of connection. */
const NOT_ADMITTED = '28000';

/** The connection strings to try in turn for a URL. With no `sslmode`, `pg` alone would use plaintext. */
export function connectionAttempts(url: string): string[] {
  // The driver takes this for a socket's folder and a database.
  if (url.startsWith('/')) return [url];
  const address = url.replace(/#.*/s, '');
  const query = /\?(.*)/s.exec(address)?.[1];
  const given = new Map(new URLSearchParams(query));
  if (!given.get('sslmode') && DRIVER_SETTINGS.some((name) => given.has(name))) return [url];
  const { PGSSLMODE = '', PGSSLROOTCERT = '' } = process.env;
  // The driver ignores `allow` in the variable.
  const named = given.get('sslmode') || (PGSSLMODE === 'allow' ? '' : PGSSLMODE);
  let mode = named || (PGSSLROOTCERT === 'system' ? 'verify-full' : 'prefer');
  // As in libpq, the variable counts only if its file is there.
  const authority = given.get('sslrootcert') || (existsSync(PGSSLROOTCERT) && PGSSLROOTCERT);
  if (given.get('uselibpqcompat') !== 'true' && CHECKED_BY_DRIVER.includes(named)) mode = 'verify-full';
  // Anyone can get a certificate from a public authority, so one of those must also name the host.
  if (mode === 'verify-ca' && !authority) mode = 'verify-full';
  const attempts = ATTEMPTS.get(mode);
  if (!attempts) {
    throw new VertepError(
      'invalid-argument',
      `${JSON.stringify(mode)} is not an sslmode. Use disable, allow, prefer, require, verify-ca, verify-full or no-verify.`,
    );
  }
  return attempts.map((sslmode) => {
    const root = authority && sslmode !== 'disable' ? `&sslrootcert=${encodeURIComponent(authority)}` : '';
    // Of two parameters with one name, the later one counts.
    return `${address}${query === undefined ? '?' : '&'}uselibpqcompat=true&sslmode=${sslmode}${root}`;
  });
}

/** Whether a connection failed only because the server offers no TLS. */
export function offersNoTls(error: unknown): boolean {
  return error instanceof Error && error.message === NO_TLS;
}

/** What to do about an error, if it is that the server's certificate was refused. */
export function certificateAdvice(error: unknown): string | undefined {
  if (!/CERT|^UNABLE_TO_VERIFY/.test(String((error as { code?: unknown } | undefined)?.code)))
    return undefined;
  return "Name the server's authority with sslrootcert=FILE, or use sslmode=no-verify to encrypt without checking the certificate.";
}

/** Whether the next attempt may succeed. A wrong password or a bad certificate is never a reason to drop TLS. */
export function callsForNextAttempt(error: unknown): boolean {
  return offersNoTls(error) || (error as { code?: unknown }).code === NOT_ADMITTED;
}
