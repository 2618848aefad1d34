import type { Logger } from '@vertep/runtime';
import { RateLimit } from './rate-limit.js';

const WARNINGS_PER_SECOND = 10;

/** A logger that strangers cannot flood. Within a second, it says how many warnings it has left out. */
export function throttled(logger: Logger): Logger {
  const limit = new RateLimit(WARNINGS_PER_SECOND);
  let leftOut = 0;
  const sumUp = (): void => {
    logger.warn(`Further DIDComm warnings were left out: ${leftOut}.`);
    leftOut = 0;
  };
  return {
    info: (message) => logger.info(message),
    error: (message) => logger.error(message),
    warn(message) {
      if (!limit.allows('')) {
        if (leftOut++ === 0) setTimeout(sumUp, 1000);
        return;
      }
      limit.charge('', 1);
      logger.warn(message);
    },
  };
}
