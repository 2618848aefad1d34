import type { Logger, Node, Storage } from 'vertep';
import type { Release } from './release.js';
import { addressesIn } from './answers.js';
import { FUNCTION, OFFICE_CHARTS, QUEUE, typeOf, WORKER } from './office-charts.js';
import { actorAt, CASES_END_MS, HOUR_MS } from './write-cases.js';

/** The ids that the story used, and one that it did not: of entries, dead letters (one retired) and mail. */
const IDS = [
  ['counter/long', 'm-1'],
  ['counter/long', 'm-270'],
  ['counter/long', 'm-271'],
  ['desk/letters', 'm-1'],
  ['desk/letters', 'm-2'],
  ['desk/poisoned', 'm-1'],
  ['desk/deferring', 'm-2'],
  ['counter/unborn', 'stored'],
] as const;

/** A node at the end of the story. No chart or migration is registered: all that it needs must be in the store. */
export function nodeOn(release: Release, storage: Storage, logger: Logger): Node {
  const { shell } = release.Shell.virtualTime(CASES_END_MS);
  return release.createNode({ storage, shell, logger, snapshotInterval: 4 });
}

/** Starts the node, lets all that waits run to its end, and tells what came of it. No change of rules may alter that. */
export async function runOn(release: Release, node: Node): Promise<unknown> {
  const jobs: string[] = [];
  const delivered: string[] = [];
  const invoked: string[] = [];
  node.registerWorker(WORKER, { poolSize: 1 }, async ({ name, data }, { messageId }) => {
    jobs.push(`${messageId} ${name} ${JSON.stringify(data)}`);
    return 'paid';
  });
  node.registerActorKind(
    FUNCTION,
    release.fnActor(async (input, { idempotencyKey }) => {
      invoked.push(idempotencyKey);
      return input;
    }),
  );
  node.registerTransport({
    types: [QUEUE],
    deliver: async ({ message }) => void delivered.push(`${message.messageId} ${message.payload}`),
  });
  node.registerResolver(QUEUE, { resolve: () => ({ transport: QUEUE }) });
  await node.start();
  await node.runFor(HOUR_MS);

  const outcomes = [];
  for (const [actor, id] of IDS) outcomes.push((await node.send(actorAt(actor), 'add', { id })).outcome);
  await node.send(actorAt('desk/deferring'), 'free');
  await node.send(actorAt('pricer/p'), { name: 'price.set', data: 12 });
  await node.send(actorAt('caller/packing'), 'step');
  await node.redrive(actorAt('desk/letters'), 'm-2');
  await node.runFor(48 * HOUR_MS);

  const types = [...Object.keys(OFFICE_CHARTS), 'plan'].map((name) => `${typeOf(name)}/`);
  const actors: Record<string, unknown> = {};
  for (const address of await addressesIn(node)) {
    if (!types.some((type) => address.startsWith(type))) continue;
    const { configuration, status, data } = await node.state(address);
    const deadLetters = (await node.deadLetters(address)).map(({ reason }) => reason);
    const waiting = [...(await node.timers(address)), ...(await node.unsent(address))].length;
    actors[address] = { configuration, status, data, deadLetters, waiting };
  }
  return { jobs: jobs.sort(), delivered, invoked, outcomes, actors };
}
