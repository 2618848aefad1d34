import type { Node, NodeOptions, Storage } from 'vertep';
import type { EventInput } from 'vertep/types';
import type { Release } from './release.js';
import { FUNCTION, OFFICE_CHARTS, planChart, QUEUE, typeOf, WORKER } from './office-charts.js';
import { RULE_CASES } from './rule-charts.js';

/** When the story begins: the night on which the clocks of Berlin go back. */
export const CASES_START_MS: number = Date.UTC(2026, 9, 24, 22);
export const HOUR_MS = 3_600_000;
/** When the story has ended. */
export const CASES_END_MS: number = CASES_START_MS + 12 * HOUR_MS;

/** The address of `type/key`. */
export const actorAt = typeOf;

type Send = (actor: string, ...events: EventInput[]) => Promise<void>;

const QUIET = { info() {}, warn() {}, error() {} };
const never = (): Promise<never> => new Promise(() => {});

/**
 * Fills an empty storage with an actor in each situation that a later release must read and continue.
 * @param shell A virtual one, which starts at `CASES_START_MS`.
 */
export async function writeCases(
  release: Release,
  storage: Storage,
  shell: NodeOptions['shell'],
): Promise<void> {
  const options = { storage, shell, snapshotInterval: 4, logger: QUIET };
  const node = await startNode(release, options);
  const counts = new Map<string, number>();
  const send: Send = async (actor, ...events) => {
    for (const event of events) {
      counts.set(actor, (counts.get(actor) ?? 0) + 1);
      await node.send(actorAt(actor), event, { id: `m-${counts.get(actor)}` });
    }
  };
  for (const [name, { events }] of Object.entries(RULE_CASES)) await send(`${name}/one`, ...events);
  await send('clock/trial', 'mute');
  await writeCounters(send);
  await writeDeadLetters(node, send);
  await writePlans(release, node);
  await send('caller/packing', 'pack', 'step');
  await node.fork(actorAt('caller/packing'), 2, actorAt('caller/fork'));
  await node.fork(actorAt('counter/long'), 260, actorAt('counter/fork'));
  await send('caller/packing', 'step');
  await node.runFor(6 * HOUR_MS);
  await send('counter/odd', { name: 'note', data: { name: 'later' } });
  await writeWaiting(node, send);
  await node.close();
  await writeStoredMail(release, options);
}

/** The node's worker, function and transport never finish. */
async function startNode(release: Release, options: NodeOptions): Promise<Node> {
  const node = release.createNode(options);
  node.registerWorker(WORKER, { poolSize: 1 }, never);
  node.registerActorKind(FUNCTION, release.fnActor(never));
  node.registerTransport({ types: [QUEUE], deliver: () => Promise.reject(new Error('The queue is down.')) });
  node.registerResolver(QUEUE, { resolve: () => ({ transport: QUEUE }) });
  for (const [name, definition] of Object.entries(OFFICE_CHARTS)) {
    await node.registerType(typeOf(name), release.defineChart(definition));
  }
  for (const [name, { scxml }] of Object.entries(RULE_CASES)) {
    await node.registerType(typeOf(name), release.readScxml(scxml).chart);
  }
  await node.start();
  return node;
}

async function writeCounters(send: Send): Promise<void> {
  await send('counter/long', ...Array<string>(270).fill('add'));
  await send(
    'counter/odd',
    { name: 'note', data: { name: 'Zoë \u{1F600} "quoted"\n', big: 2n ** 70n, at: new Date(0) } },
    {
      name: 'note',
      data: { name: 'nul \0 and half \ud800', zero: -0, seen: new Map([[1, new Set([NaN])]]) },
    },
  );
}

async function writeDeadLetters(node: Node, send: Send): Promise<void> {
  await send('desk/letters', 'stamp', { name: 'unknown', data: [1] }, 'free');
  await node.redrive(actorAt('desk/letters'), 'm-1');
  await send('desk/closed', 'free', 'close', 'stamp');
  await send('caller/stray', 'stray');
  await send('caller/late', 'hurry');
  await Promise.all([send('desk/poisoned', 'spin'), node.runFor(120_000)]);
  await send('pricer/p', { name: 'price.set', data: 7 });
}

async function writePlans(release: Release, node: Node): Promise<void> {
  const from = await node.registerType(typeOf('plan'), release.defineChart(planChart(1)));
  await node.spawn(actorAt('plan/pinned'));
  await node.spawn(actorAt('plan/migrated'), { data: { price: 25 } });
  const to = await node.registerType(typeOf('plan'), release.defineChart(planChart(2)));
  const iri = 'urn:example:cents';
  node.registerMigration({
    iri,
    from,
    to,
    renameStates: { trial: 'evaluating' },
    transform: (data) => ({ ...data, price: Number(data.price) * 100 }),
  });
  await node.migrate(actorAt('plan/migrated'), iri);
}

async function writeWaiting(node: Node, send: Send): Promise<void> {
  const both = (name: string): EventInput[] => ['first', 'second'].map((data) => ({ name, data }));
  await send('desk/deferring', ...both('file'));
  await send('caller/quoting', 'quote');
  await send('caller/charging', 'charge');
  await send('caller/rendering', 'render');
  await send('caller/notifying', ...both('notify'));
  await send('caller/publishing', ...both('publish'));
  await node.runFor(1000);
}

/** Mail that was stored on arrival, and whose turn a crash cut off. */
async function writeStoredMail(release: Release, options: NodeOptions): Promise<void> {
  const mailboxes = new release.StoreMailboxes();
  const node = await startNode(release, { ...options, mailboxes, crashAt: 'before-append' });
  await Promise.all(
    ['counter/long', 'counter/unborn'].map((actor) => node.send(actorAt(actor), 'add', { id: 'stored' })),
  );
  await node.runUntilIdle();
  await node.close();
}
