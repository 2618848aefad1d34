import { ACTOR_STATUSES, type ActorStatus } from '@vertep/store';
import { VertepError, didYouMean, didYouMeanIri, statesOf } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { UsageError, actorAddress, iri, timeMs, wholeNumber } from '../terminal/arguments.js';
import { type StoreFlags, requireActor, storeCommand, withNode } from '../stores/open.js';
import { note, sayList, timeText } from '../terminal/print.js';

interface FindFlags extends StoreFlags {
  in?: string;
  enteredBefore?: number;
  status?: ActorStatus;
  key?: string;
  after?: string;
  limit: number;
  count?: boolean;
}

/** `find` and `timers`. */
export function addFindCommands(program: Command): void {
  const count = new Option('--count', 'how many actors are in each state');
  storeCommand(program, 'find [type]', 'List actors by their current state', [
    'vertep find --count',
    'vertep find order --in paid --entered-before 2h',
  ])
    .option('--in <state>', 'those in this state')
    .option('--entered-before <time>', 'those that entered it before this time, or this long ago', timeMs)
    .addOption(new Option('--status <status>', 'those with this status').choices(ACTOR_STATUSES))
    .option('--key <text>', 'those whose key contains this')
    .option('--after <address>', 'the last address of the page before', iri)
    .option('--limit <count>', 'the most actors', wholeNumber, 100)
    .addOption(count.conflicts(['in', 'enteredBefore', 'status', 'key', 'after']))
    .action((given: string | undefined, flags: FindFlags) =>
      withNode(flags, 'read', async (node) => {
        const type = given === undefined ? undefined : await knownType(node, iri(given));
        await (flags.count ? showCounts : showActors)(node, type, flags);
      }),
    );
  storeCommand(program, 'timers [address]', 'List armed timers in due order', [
    'vertep timers',
    'vertep timers order/42',
  ])
    .option('--limit <count>', 'the most timers', wholeNumber, 100)
    .action((address: string | undefined, flags: StoreFlags & { limit: number }) =>
      withNode(flags, 'read', (node) => showTimers(node, address, flags)),
    );
}

/** Refuses a type that the store has never had, which would otherwise match nothing without a word. */
export async function knownType(node: Node, type: string): Promise<string> {
  const types = (await node.storage.versions()).map((version) => version.type);
  if (types.includes(type)) return type;
  throw new VertepError(
    'unknown-type',
    `The store has no chart type ${type}${didYouMeanIri(type, types) || '.'}`,
  );
}

/** Refuses a state that no version has. A typo would otherwise say that nothing is stuck there. */
export async function requireState(node: Node, type: string | undefined, id: string): Promise<void> {
  const ids = new Set<string>();
  for (const stored of await node.storage.versions()) {
    if (stored.type !== (type ?? stored.type)) continue;
    for (const state of statesOf(await node.chart(stored.version))) ids.add(state.id);
    if (ids.has(id)) return;
  }
  const charts = type === undefined ? 'No chart in the store' : `No version of ${type}`;
  throw new VertepError('no-such-state', `${charts} has a state ${id}${didYouMean(id, [...ids]) || '.'}`);
}

async function showActors(node: Node, type: string | undefined, flags: FindFlags): Promise<void> {
  const { in: inState, enteredBefore, status, key: keyContains, after, limit } = flags;
  if (enteredBefore !== undefined && inState === undefined)
    throw new UsageError('--entered-before needs --in.');
  const actors = await node.find({ type, inState, enteredBefore, status, keyContains, after, limit });
  if (actors.length === 0 && inState !== undefined) await requireState(node, type, inState);
  sayList(actors, flags, 'No actor matches.', {
    ADDRESS: ({ address }) => address,
    STATE: ({ configuration }) => configuration.join(', '),
    SINCE: ({ enteredAtMs }) => (Number.isFinite(enteredAtMs) ? timeText(enteredAtMs) : ''),
    STATUS: (actor) => actor.status,
    ENTRIES: ({ position }) => position,
  });
  if (limit > 0 && actors.length === limit) note(`There may be more: add --after ${actors.at(-1)!.address}`);
}

async function showCounts(node: Node, only: string | undefined, flags: FindFlags): Promise<void> {
  const rows = (await node.storage.counts())
    .filter(({ type }) => type === (only ?? type))
    .flatMap(({ type, actors, states }) => [
      { type, state: undefined as string | undefined, actors },
      ...states.map((state) => ({ type, state: state.id, actors: state.actors })),
    ]);
  sayList(rows, flags, 'There are no actors.', {
    TYPE: ({ type }) => type,
    STATE: ({ state }) => state ?? '(all)',
    ACTORS: ({ actors }) => actors,
  });
}

async function showTimers(
  node: Node,
  address: string | undefined,
  flags: StoreFlags & { limit: number },
): Promise<void> {
  const { limit } = flags;
  if (address !== undefined) await requireActor(node, actorAddress(address));
  const timers = await (address === undefined
    ? node.pendingTimers({ limit: limit + 1 })
    : node.timers(actorAddress(address)));
  sayList(timers.slice(0, limit), flags, 'No timer is armed.', {
    DUE: ({ dueAtMs }) => `${timeText(dueAtMs)}${dueAtMs < Date.now() ? ' (overdue)' : ''}`,
    ACTOR: (timer) => timer.address,
    EVENT: ({ event }) => event,
    'SEND ID': ({ sendId }) => sendId,
  });
  if (timers.length > limit) note('There are more: raise --limit.');
}
