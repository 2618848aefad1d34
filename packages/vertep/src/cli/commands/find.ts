import { ACTOR_STATUSES, type ActorStatus } from '@vertep/store';
import { VertepError, didYouMean, didYouMeanIri, statesOf } from '@vertep/core';
import type { FindQuery, FoundActor, Node } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { UsageError, actorAddress, durationMs, iri, timeMs, wholeNumber } from '../terminal/arguments.js';
import { type StoreFlags, requireActor, storeCommand, withNode } from '../stores/open.js';
import { brief, note, say, sayJson, sayList, timeText } from '../terminal/print.js';
import { addWhere, whereOf } from '../terminal/where.js';

interface FindFlags extends StoreFlags {
  in?: string;
  enteredBefore?: number;
  status?: ActorStatus;
  key?: string;
  where?: Record<string, unknown>;
  idleFor?: number;
  asOf?: number;
  orderBy?: string;
  descending?: boolean;
  select?: string[];
  index?: boolean;
  after?: string;
  limit: number;
  count?: boolean;
}

/** `find` and `timers`. */
export function addFindCommands(program: Command): void {
  storeCommand(program, 'find [type]', 'List or count actors by their state and variables', [
    'vertep find --count',
    'vertep find order --in paid --entered-before 2h',
    "vertep find account --where plan=pro --where 'due>100' --order-by due --descending --limit 50",
  ])
    .option('--in <state>', 'those in this state')
    .option('--entered-before <time>', 'those that entered it before this time, or this long ago', timeMs)
    .addOption(new Option('--status <status>', 'those with this status').choices(ACTOR_STATUSES))
    .option('--key <text>', 'those whose key contains this, in any letter case')
    .option(
      '--where <test>',
      "those whose variable passes a test, such as plan=pro or 'due>100' (repeatable)",
      addWhere,
    )
    .option('--idle-for <duration>', 'those with no entry for this long', durationMs)
    .option('--as-of <time>', 'as they were at this time, or this long ago (tiramemsu only)', timeMs)
    .option('--order-by <variable>', 'in the order of this variable')
    .option('--descending', 'with the highest first')
    .option('--select <variables>', 'show these variables, with commas between', namesOf)
    .option('--after <cursor>', 'the last cursor, or address, of the page before', cursorOrAddress)
    .option('--limit <count>', 'the most actors', wholeNumber, 100)
    .option('--index', 'build the indexes that the search lacks, instead of reading every actor')
    .addOption(
      new Option('--count', 'how many match or, with no filter, how many are in each state').conflicts([
        'after',
        'orderBy',
        'descending',
        'select',
      ]),
    )
    .action((given: string | undefined, flags: FindFlags) =>
      withNode(flags, flags.index ? 'write' : 'read', async (node) => {
        const type = given === undefined ? undefined : await knownType(node, iri(given));
        const filter = filterOf(flags);
        if (!flags.count) return showActors(node, { ...filter, type }, flags);
        const hasFilter = Object.values(filter).some((value) => value !== undefined);
        return hasFilter ? showCount(node, { ...filter, type }, flags) : showCounts(node, type, flags);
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

function namesOf(text: string): string[] {
  return text.split(',').map((name) => name.trim());
}

function cursorOrAddress(text: string): string {
  return text.includes('/') ? iri(text) : text;
}

function filterOf(flags: FindFlags): FindQuery {
  const { in: inState, enteredBefore, status, key: keySearch, idleFor: idleForMs, asOf } = flags;
  if (enteredBefore !== undefined && inState === undefined)
    throw new UsageError('--entered-before needs --in.');
  return { inState, enteredBefore, status, keySearch, where: whereOf(flags.where), idleForMs, asOf };
}

async function showActors(node: Node, filter: FindQuery, flags: FindFlags): Promise<void> {
  const { orderBy, descending, after, limit } = flags;
  if (descending && orderBy === undefined) throw new UsageError('--descending needs --order-by.');
  const select = flags.select ?? (orderBy === undefined ? undefined : [orderBy]);
  const actors = await node.find({ ...filter, orderBy, descending, select, after, limit });
  if (actors.length === 0 && filter.inState !== undefined)
    await requireState(node, filter.type, filter.inState);
  const variables = (select ?? []).map(
    (name) => [`.${name}`, ({ data }: FoundActor) => brief(data![name])] as const,
  );
  sayList(actors, flags, 'No actor matches.', {
    ADDRESS: ({ address }) => address,
    STATE: ({ configuration }) => configuration.join(', '),
    SINCE: ({ enteredAtMs }) => (Number.isFinite(enteredAtMs) ? timeText(enteredAtMs) : ''),
    STATUS: (actor) => actor.status,
    ENTRIES: ({ position }) => position,
    ...Object.fromEntries(variables),
  });
  const last = actors[limit - 1];
  if (last) note(`There may be more: add --after ${last.cursor}`);
}

async function showCount(node: Node, filter: FindQuery, { json }: FindFlags): Promise<void> {
  const count = await node.count(filter);
  if (count === 0 && filter.inState !== undefined) await requireState(node, filter.type, filter.inState);
  if (json) sayJson({ count });
  else say(String(count));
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
