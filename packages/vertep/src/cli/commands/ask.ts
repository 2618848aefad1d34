import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { type StoreFlags, startAsSender, storeCommand, withNode } from '../stores/open.js';
import { actorAddress, durationMs, json } from '../terminal/arguments.js';
import { sayJson } from '../terminal/print.js';

interface AskFlags extends StoreFlags {
  id?: string;
  timeout?: number;
}

/** `ask`. */
export function addAskCommand(program: Command): void {
  storeCommand(program, 'ask', 'Send an event, and print the data of its reply as JSON', [
    'vertep ask order/42 total',
    'vertep ask order/42 pay \'{"amount":30}\' --id webhook-7',
  ])
    .argument('<address>', 'the actor', actorAddress)
    .argument('<event>', "the event's name")
    .argument('[data]', 'its payload, as JSON', json)
    .option('--id <id>', "a message id: asking again with it gives the first call's reply")
    .option('--timeout <duration>', 'how long to wait for the reply (default: 30s)', durationMs)
    .action((address: string, name: string, data: { value: unknown } | undefined, flags: AskFlags) =>
      withNode(flags, 'write', async (node) => {
        await startAsSender(node);
        // This process is no member of a cluster, so a reply reaches it only through the store, which takes an id.
        const options = { id: flags.id ?? randomUUID(), timeoutMs: flags.timeout };
        sayJson((await node.ask(address, { name, data: data?.value }, options)) ?? null);
      }),
    );
}
