import { ChartError } from '@vertep/core';

/** The error for a part of a machine that cannot be durable. `at` is the path of keys to it. */
export function refusal(at: string, message: string): ChartError {
  return new ChartError([
    { severity: 'error', code: 'not-durable', message: `at \`${at}\`: ${message}`, line: 0, column: 0 },
  ]);
}
