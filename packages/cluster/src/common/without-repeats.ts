import type { Logger, Shell } from '@vertep/runtime';

const QUIET_MS = 60_000;
const MOST_REMEMBERED = 100;

/** Gives each warning once a minute at most, since a peer that is set up wrongly dials at every heartbeat. */
export function withoutRepeats(logger: Logger, shell: Shell): Logger {
  const givenAtMs = new Map<string, number>();
  return {
    info: (...line) => logger.info(...line),
    error: (...line) => logger.error(...line),
    warn(message, ...details) {
      const nowMs = shell.now();
      if (Math.abs(nowMs - (givenAtMs.get(message) ?? -Infinity)) < QUIET_MS) return;
      if (givenAtMs.size >= MOST_REMEMBERED) givenAtMs.clear();
      givenAtMs.set(message, nowMs);
      logger.warn(message, ...details);
    },
  };
}
