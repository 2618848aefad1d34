import type { Logger } from '@vertep/runtime';
import { RateLimit } from './rate-limit.js';

const WARNINGS_PER_SECOND = 10;

/** A logger that strangers cannot flood. The next warning says how many were left out. */
export function throttled(logger: Logger): Logger {
  const limit = new RateLimit(WARNINGS_PER_SECOND);
  let leftOut = 0;
  return {
    info: (message) => logger.info(message),
    error: (message) => logger.error(message),
    warn(message) {
      if (!limit.allows('')) {
        leftOut++;
        return;
      }
      limit.charge('', 1);
      logger.warn(leftOut > 0 ? `${message} (${leftOut} earlier warnings were left out.)` : message);
      leftOut = 0;
    },
  };
}
