import type { Client } from './client.js';

/** Resumes every actor of a type, whatever became of the calls that paused or resumed it before. */
export async function resumeAll(client: Client, type: string): Promise<void> {
  const { ledger } = client.world;
  for (const actor of Array.from(ledger.actors.keys())) {
    if (!actor.startsWith(`${type}/`) || ledger.head(actor) === 0) continue;
    const resume = (): Promise<unknown> =>
      client.attempt(async (node) => (await node.state(actor)).status === 'paused' && node.resume(actor));
    while (!(await resume()));
  }
}
