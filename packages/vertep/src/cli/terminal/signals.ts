import { constants } from 'node:os';
import { note } from './print.js';

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once, which loses nothing acknowledged. */
export function stopRequested(): Promise<void> {
  let asked = false;
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM'] as const) {
      process.on(signal, () => {
        if (!asked) {
          asked = true;
          return resolve();
        }
        note('Stopping without waiting.');
        process.exit(128 + constants.signals[signal]);
      });
    }
  });
}
