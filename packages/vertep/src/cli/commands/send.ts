import { setTimeout as sleep } from 'node:timers/promises';
import type { Node, Receipt } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { actorAddress, durationMs, json } from '../terminal/arguments.js';
import { type StoreFlags, rootOf, startAsSender, storeCommand, withNode } from '../stores/open.js';
import { EXIT } from '../terminal/failure.js';
import { note, say, sayJson } from '../terminal/print.js';
import { errorLines } from './history.js';

const POLL_MS = 25;

/** The flags of a command that puts a message in a mailbox. */
export interface WaitFlags extends StoreFlags {
  wait: number;
}

/** `--wait`. */
export function waitOption(): Option {
  return new Option('--wait <duration>', 'how long to wait for a node to take it')
    .argParser(durationMs)
    .default(2000, '2s');
}

/** `send`. */
export function addSendCommand(program: Command): void {
  storeCommand(program, 'send', "Put an event in an actor's stored mailbox, and wait for a node to take it", [
    'vertep send order/42 cancel',
    'vertep send order/42 pay \'{"amount":30}\' --id webhook-7',
  ])
    .argument('<address>', 'the actor', actorAddress)
    .argument('<event>', "the event's name")
    .argument('[data]', 'its payload, as JSON', json)
    .option('--id <id>', 'a message id, which the actor applies at most once')
    .addOption(waitOption())
    .action(
      (
        address: string,
        name: string,
        data: { value: unknown } | undefined,
        flags: WaitFlags & { id?: string },
      ) =>
        // The turn is left to a node, since it may need that node's migrations and Event I/O Processors.
        withNode(flags, 'write', async (node) => {
          await startAsSender(node);
          const queued = await node.send(address, { name, data: data?.value }, { id: flags.id });
          const receipt = await outcomeOf(node, address, queued, Date.now() + flags.wait);
          if (flags.json) sayJson(receipt);
          else await printReceipt(node, address, receipt);
          if (receipt.outcome === 'dead-letter') process.exitCode = EXIT.refused;
        }),
    );
}

/** Follows a queued message until a node has dealt with it, or until the deadline. */
export async function outcomeOf(
  node: Node,
  address: string,
  receipt: Receipt,
  deadlineMs: number,
): Promise<Receipt> {
  const { messageId } = receipt;
  while (receipt.outcome === 'queued') {
    const [known] = await node.storage.known([{ actor: rootOf(address), messageId }]);
    if (known && known.as !== 'mail') {
      // An event that no transition took has both an entry and a dead letter.
      const dead = (await node.deadLetters(address)).some((letter) => letter.messageId === messageId);
      if (known.as !== 'entry') return { messageId, outcome: 'dead-letter' };
      const { position } = known;
      const { configuration } = await node.stateAt(address, position);
      const [entry] = await node.journal(address, { from: position, limit: 1 });
      const { errors } = entry!;
      return {
        messageId,
        outcome: dead ? 'dead-letter' : 'journaled',
        position,
        configuration,
        ...(errors && { errors }),
      };
    }
    if (Date.now() >= deadlineMs) break;
    await sleep(POLL_MS);
  }
  return receipt;
}

/** What became of a message, for people. */
export async function printReceipt(node: Node, address: string, receipt: Receipt): Promise<void> {
  const { messageId, outcome, position, configuration } = receipt;
  if (outcome === 'journaled') {
    say(`Journaled as entry ${position}. State: ${configuration!.join(', ')}`);
    return errorLines(receipt).forEach((line) => say(line));
  }
  if (outcome === 'duplicate')
    return say(`Duplicate: the actor already has ${messageId}${position ? `, as entry ${position}` : ''}.`);
  if (outcome === 'dead-letter') {
    const letter = (await node.deadLetters(address)).find((each) => each.messageId === messageId);
    return say(`Dead letter ${messageId}: ${[letter?.reason, letter?.detail].filter(Boolean).join(': ')}`);
  }
  say(`Queued as ${messageId}.`);
  const mail = await node.storage.tasks(rootOf(address), 'mail');
  const isHeld = mail.some(({ id, dueAtMs }) => id === messageId && dueAtMs === null);
  if (isHeld && (await node.state(address)).status === 'paused')
    return note(`The actor is paused. It gets its turn after \`vertep resume ${rootOf(address)}\`.`);
  note(
    isHeld
      ? 'An active state defers it. It gets its turn once none does.'
      : 'It is stored, and no node has taken it yet. With none running, `vertep node --once` handles it.',
  );
}
