import type { Storage } from '@vertep/store';
import type { TroubleLog, TroublePorts } from '../../drivers/dispatch/trouble-log.js';

/** Gives what notes an actor's trouble in the store. Its code loads with the first trouble. */
export function troubleNoter(storage: Storage, ports: TroublePorts): TroubleLog['note'] {
  let log: Promise<TroubleLog> | undefined;
  return (...trouble) => {
    log ??= storage.triage?.().then(async (triage) => {
      const { TroubleLog } = await import('../../drivers/dispatch/trouble-log.js');
      return new TroubleLog(triage, ports);
    });
    if (log) ports.work.run(log.then((loaded) => loaded.note(...trouble)));
  };
}
