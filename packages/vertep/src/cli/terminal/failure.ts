import { ChartError, VertepError, formatDiagnostic, messageOf } from '@vertep/core';
import { CommanderError } from 'commander';
import { escapeLines } from './escape.js';
import { note } from './print.js';

/** The exit codes. Scripts rely on them. */
export const EXIT = { refused: 1, usage: 2, notFound: 3, unavailable: 4, fault: 70 } as const;

const CODES_BY_EXIT: [exit: number, codes: string[]][] = [
  [EXIT.usage, ['usage', 'invalid-argument', 'invalid-setting', 'invalid-address', 'unprotected-address']],
  [EXIT.usage, ['invalid-key', 'invalid-event']],
  [EXIT.notFound, ['no-store', 'no-such-actor', 'no-such-position', 'no-such-dead-letter', 'unknown-type']],
  [EXIT.notFound, ['no-such-state', 'no-such-job', 'no-identity', 'no-such-subscription', 'ENOENT']],
  [EXIT.notFound, ['erased', 'compacted']],
  [EXIT.unavailable, ['storage', 'corrupt', 'fenced', 'cannot-listen', 'node-down']],
];

/** The runtime's messages name calls and settings. These name the flags that stand for them. */
const HINTS = new Map([
  ['unknown-type', '`vertep node --chart TYPE=FILE` registers a type.'],
  ['unclear-timer', 'Give --map-timer OLD=NEW or --drop-timer OLD, or a migration in a --module.'],
  ['unmapped', 'Give --rename OLD=NEW for each such state, or a migration in a --module.'],
]);

/** Tells the user what went wrong, on standard error, and gives the exit code. */
export function reportFailure(error: unknown, json: boolean): number {
  // Commander has already printed its own.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  const code = codeOf(error);
  const diagnostics = error instanceof ChartError ? error.diagnostics : undefined;
  const message = messageOf(error);
  if (json) note(JSON.stringify({ error: { code: code ?? 'internal', message, diagnostics } }));
  else if (diagnostics) for (const diagnostic of diagnostics) note(formatDiagnostic(diagnostic));
  else if (code !== undefined) process.stderr.write(`error: ${escapeLines(message)}\n`);
  else process.stderr.write(`${escapeLines((error instanceof Error && error.stack) || message)}\n`);
  if (code === undefined) return EXIT.fault;
  if (!json && HINTS.has(code)) note(`hint: ${HINTS.get(code)}`);
  return CODES_BY_EXIT.find(([, codes]) => codes.includes(code))?.[0] ?? EXIT.refused;
}

/** The code of an error that the user can mend: one of Vertep's, or the system's about a file or a socket. */
export function codeOf(error: unknown): string | undefined {
  if (error instanceof VertepError) return error.code;
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined;
}
