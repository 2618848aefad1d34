import type { DeadLetter, Node, Receipt } from '@vertep/runtime';
import type { Command } from 'commander';
import { UsageError, actorAddress, wholeNumber } from '../terminal/arguments.js';
import { letterHolders } from '../stores/narrow.js';
import { type Backend, type StoreFlags, requireActor, storeCommand, withNode } from '../stores/open.js';
import { EXIT } from '../terminal/failure.js';
import { note, sayJson, sayList, timeText } from '../terminal/print.js';
import { type WaitFlags, outcomeOf, printReceipt, waitOption } from './send.js';

/** `dead-letters` and `redrive`. */
export function addDeadLetterCommands(program: Command): void {
  storeCommand(program, 'dead-letters [address]', 'List messages that were not handled or not delivered', [
    'vertep dead-letters',
    'vertep dead-letters order/42 --json',
  ])
    .helpGroup('Reading a store:')
    .option('--limit <count>', 'the most letters', wholeNumber, 100)
    .action((address: string | undefined, flags: StoreFlags & { limit: number }) =>
      withNode(flags, 'read', (node, storage) => list(node, storage, address, flags)),
    );
  storeCommand(program, 'redrive <address> [ids...]', 'Offer dead letters again', [
    'vertep redrive order/42 webhook-7',
    'vertep redrive order/42 --all',
  ])
    .option('--all', "every one of the actor's dead letters, oldest first")
    .addOption(waitOption())
    .action((address: string, ids: string[], flags: WaitFlags & { all?: boolean }) => {
      if (ids.length > 0 === Boolean(flags.all)) throw new UsageError('Give either message ids or --all.');
      return withNode(flags, 'write', (node) => redrive(node, actorAddress(address), ids, flags));
    });
}

async function list(
  node: Node,
  storage: Backend,
  only: string | undefined,
  flags: StoreFlags & { limit: number },
): Promise<void> {
  const letters: (DeadLetter & { address: string })[] = [];
  for await (const address of only === undefined ? letterHolders(storage) : [actorAddress(only)]) {
    for (const letter of await node.deadLetters(address)) letters.push({ address, ...letter });
    if (letters.length > flags.limit) break;
  }
  if (only !== undefined && letters.length === 0) await requireActor(node, actorAddress(only));
  sayList(letters.slice(0, flags.limit), flags, 'There are no dead letters.', {
    ACTOR: ({ address }) => address,
    'MESSAGE ID': ({ messageId }) => messageId,
    TIME: ({ time }) => timeText(time),
    EVENT: ({ event, to }) => (to === undefined ? event.name : `${event.name} to ${to}`),
    REASON: ({ reason, detail }) => (detail ? `${reason}: ${detail}` : reason),
  });
  if (letters.length > flags.limit) note('There are more: raise --limit.');
}

async function redrive(node: Node, address: string, given: string[], flags: WaitFlags): Promise<void> {
  const letters = await node.deadLetters(address);
  const ids = given.length > 0 ? given : letters.map(({ messageId }) => messageId);
  const outgoing = new Set(letters.filter(({ to }) => to !== undefined).map(({ messageId }) => messageId));
  const receipts: Receipt[] = [];
  for (const id of ids) receipts.push(await node.redrive(address, id));
  const deadlineMs = Date.now() + flags.wait;
  for (const [index, id] of ids.entries()) {
    // What goes back into the outbox gets no entry here to wait for.
    if (!outgoing.has(id)) receipts[index] = await outcomeOf(node, address, receipts[index]!, deadlineMs);
    if (!flags.json) await printReceipt(node, address, receipts[index]!);
  }
  if (flags.json) sayJson(receipts);
  else if (ids.length === 0) note(`${address} has no dead letters.`);
  if (receipts.some(({ outcome }) => outcome === 'dead-letter')) process.exitCode = EXIT.refused;
}
