import { setTimeout as sleep } from 'node:timers/promises';
import type { Change, Node, SubscribeOptions } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { type StoreFlags, storeCommand, withNode } from '../stores/open.js';
import { iri } from '../terminal/arguments.js';
import { brief, say, sayJson, sayList, timeText } from '../terminal/print.js';
import { stopRequested } from '../terminal/signals.js';

const POLL_MS = 200;

interface SubscribeFlags extends StoreFlags, Pick<SubscribeOptions, 'type' | 'from'> {
  once?: boolean;
}

/** `subscriptions`, `subscribe` and `drop-subscription`. */
export function addSubscriptionCommands(program: Command): void {
  storeCommand(program, 'subscriptions', 'List subscriptions, with their lag and last error', [
    'vertep subscriptions',
  ])
    .helpGroup('Reading a store:')
    .action((flags: StoreFlags) => withNode(flags, 'read', (node) => list(node, flags)));
  storeCommand(
    program,
    'subscribe <name>',
    "Print a subscription's changes, one a line, and keep its place",
    ['vertep subscribe audit --type order --json', 'vertep subscribe export --once --json >> changes.jsonl'],
  )
    .option('--type <type>', "only this type's actors", iri)
    .addOption(new Option('--from <where>', 'where a new subscription begins').choices(['start', 'now']))
    .option('--once', 'stop when nothing is left to read')
    .action((name: string, flags: SubscribeFlags) =>
      withNode(flags, 'write', (node) => follow(node, name, flags)),
    );
  storeCommand(
    program,
    'drop-subscription <name>',
    'Remove a subscription, so that it holds no retention back',
    ['vertep drop-subscription audit'],
  ).action(async (name: string, flags: StoreFlags) => {
    await withNode(flags, 'write', (node) => node.dropSubscription(name));
    if (flags.json) sayJson({ name });
    else say(`The subscription ${name} is dropped.`);
  });
}

async function list(node: Node, flags: StoreFlags): Promise<void> {
  sayList(await node.subscriptions(), flags, 'There are no subscriptions.', {
    NAME: ({ name }) => name,
    TYPE: ({ type }) => type ?? 'all',
    UNREAD: ({ unread }) => unread,
    LAG: ({ lagMs }) => `${Math.round(lagMs / 1000)} s`,
    NODE: (subscription) => subscription.node ?? 'none',
    ATTEMPTS: ({ attempts }) => attempts,
    'LAST ERROR': ({ lastError }) => lastError?.message,
  });
}

/** A batch is acknowledged only once standard output has taken it, so a reader that goes away leaves it unread. */
async function follow(node: Node, name: string, { type, from, once, json }: SubscribeFlags): Promise<void> {
  let isStopping = false;
  void stopRequested().then(() => (isStopping = true));
  for (let ack: string | undefined; ;) {
    const batch = await node.pull(name, { type, from, ack });
    if (isStopping || (once && batch.changes.length === 0 && !batch.hasMore)) return;
    batch.changes.forEach(json ? sayJson : sayChange);
    await new Promise<void>((resolve, reject) =>
      process.stdout.write('', (error) => (error ? reject(error) : resolve())),
    );
    ({ ack } = batch);
    if (!batch.hasMore && !once) await sleep(POLL_MS);
  }
}

function sayChange({ address, position, time, event, configuration, status, variables }: Change): void {
  const step = `${position} ${event?.name ?? '-'} → ${configuration.join(', ')} (${status}) ${brief(variables)}`;
  say(`${timeText(time)}  ${address}  ${status === 'erased' ? status : step}`);
}
