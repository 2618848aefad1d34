import { checkOptions, option } from '@vertep/core';
import type { Shell } from '../../shell/shell.js';

const DEFAULT_DRAIN_MS = 5000;

/** How long a `close` waits for users' code. A virtual clock stands still meanwhile, so waiting for it gains nothing. */
export function drainMsOf(shell: Shell, options: { drainMs?: number | undefined } | undefined): number {
  checkOptions('close', options, { drainMs: option.atLeast(0) });
  return options?.drainMs ?? (shell.clock ? 0 : DEFAULT_DRAIN_MS);
}
