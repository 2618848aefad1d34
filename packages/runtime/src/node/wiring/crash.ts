import type { Storage } from '@vertep/store';
import { SimulatedCrashError } from '../../common/errors.js';
import type { Life } from '../../drivers/life.js';
import type { Shell } from '../../shell/shell.js';
import type { CrashPoint } from './settings.js';

/**
 * A store's `commit` and a shell that stop a node dead at its `crashAt` point. They count entries as those reach the
 * store, so the node must commit them one at a time.
 */
export function crashing(
  { point, after }: { point: CrashPoint; after: number },
  life: Life,
  storage: Pick<Storage, 'commit'>,
  shell: Shell,
): { storage: Pick<Storage, 'commit'>; shell: Shell } {
  let entriesLeft = after;
  let isAcknowledged = false;
  const crash = (): void => life.stop(new SimulatedCrashError(point));
  // All that follows an acknowledgement begins in a deferred call.
  const defer: Shell['defer'] = (callback) =>
    shell.defer(() => {
      if (isAcknowledged) crash();
      callback();
    });
  const commit: Storage['commit'] = async (writes) => {
    if (entriesLeft <= 0) {
      await new Promise((resolve) => life.signal.addEventListener('abort', resolve));
      throw life.refusal();
    }
    entriesLeft -= writes.reduce((count, { entries = [] }) => count + entries.length, 0);
    if (entriesLeft > 0) return storage.commit(writes);
    try {
      if (point === 'before-append') throw new SimulatedCrashError(point);
      const refusals = await storage.commit(writes);
      isAcknowledged = point === 'after-ack';
      return refusals;
    } finally {
      if (isAcknowledged) defer(crash);
      else crash();
    }
  };
  const { clock } = shell;
  return {
    storage: { commit },
    shell: {
      now: () => shell.now(),
      setTimer: (delayMs, callback, options) => shell.setTimer(delayMs, callback, options),
      random: () => shell.random(),
      randomId: () => shell.randomId(),
      defer,
      ...(clock && { clock }),
    },
  };
}
