import type { FencingToken, Storage } from '@vertep/store';
import { Rows } from '../common/rows.js';

const SCOPE = 'urn:vertep:relay:tenure';

/**
 * A relay indexes its mailboxes in memory, so a store has one at a time. The newest wins, and need not wait for a
 * lease that a killed one has left behind.
 */
export class Tenure {
  readonly fencing: FencingToken;
  readonly #rows: Rows<{ epoch: number; relay: string }>;

  static async begin(storage: Storage): Promise<Tenure> {
    const rows = new Rows<{ epoch: number; relay: string }>(storage, SCOPE);
    const relay = crypto.randomUUID();
    for (;;) {
      const earlier = await rows.list();
      const last = earlier.at(-1);
      if (last?.value.relay === relay) return new Tenure(rows, last.value.epoch);
      // Of two that put the same epoch, one finds the other's row, and takes the next.
      const epoch = (last?.value.epoch ?? 0) + 1;
      const stale = earlier.slice(0, -1).map(({ id }) => rows.remove(id));
      await rows.commit([...stale, rows.put({ id: String(epoch), value: { epoch, relay } })]);
    }
  }

  private constructor(rows: Rows<{ epoch: number; relay: string }>, epoch: number) {
    this.#rows = rows;
    this.fencing = { scope: SCOPE, epoch };
  }

  /** Whether another relay has started on the store since. */
  async hasEnded(): Promise<boolean> {
    return (await this.#rows.list()).some(({ value }) => value.epoch > this.fencing.epoch);
  }
}
