import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../sim/world/random.js';
import { auditBank } from './bank.js';
import { Teller } from './teller.js';

/** Each process begins this far back, so it repeats transfers that were acknowledged and those that were in doubt. */
const REPEATED = 48;

/** Kills a loaded node again and again, and then audits what is left. Gives a line for the report. */
export async function runKills(directory: string, kills: number): Promise<string> {
  const random = new Random(kills);
  const acknowledged = new Set<number>();
  let highest = 0;
  let next = new Teller();
  try {
    for (let kill = 0; kill < kills; kill++) {
      const teller = next;
      next = new Teller();
      try {
        teller.begin(directory, Math.max(1, highest - REPEATED));
        // One in ten dies while it opens the store or recovers.
        if (!random.chance(0.1))
          await teller.until('a new receipt', () => (teller.acknowledged.at(-1) ?? 0) > highest);
        await sleep(random.between(0, 100));
      } finally {
        await teller.kill();
      }
      if (teller.refusals.length > 0) throw new Error(`A send was ${teller.refusals[0]}`);
      for (const serial of teller.acknowledged) {
        acknowledged.add(serial);
        highest = Math.max(highest, serial);
      }
    }
  } finally {
    await next.kill();
  }
  const entries = await auditBank(directory, acknowledged);
  return `${acknowledged.size} acknowledged transfers and ${entries} entries; none lost, repeated or out of order`;
}
