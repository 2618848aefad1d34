import type { ActorView, Invocation, JournalEntry, Node } from '@vertep/runtime';
import type { StoredMail } from '@vertep/store';
import type { Command } from 'commander';
import { actorAddress, wholeNumber } from '../terminal/arguments.js';
import { type StoreFlags, existingState, rootOf, storeCommand, withNode } from '../stores/open.js';
import { brief, note, sayJson, sayList, sayTable, timeText } from '../terminal/print.js';

const LONGEST_VARIABLE = 200;
const MOST_ROWS_OF_A_KIND = 10;

/** `state` and `journal`. */
export function addHistoryCommands(program: Command): void {
  storeCommand(program, 'state <address>', "Show an actor's state, and what it is waiting for", [
    'vertep state order/42',
    'vertep state order/42 --at 3 --json',
  ])
    .option('--at <position>', 'the state after this entry', wholeNumber)
    .action((address: string, flags: StoreFlags & { at?: number }) =>
      withNode(flags, 'read', (node) => showState(node, actorAddress(address), flags)),
    );
  storeCommand(program, 'journal <address>', "List an actor's entries", [
    'vertep journal order/42',
    'vertep journal order/42 --from 1 --limit 20 --json',
  ])
    .option('--from <position>', 'the first entry; without it, the newest entries are shown', wholeNumber)
    .option('--limit <count>', 'the most entries', wholeNumber, 100)
    .action((address: string, flags: JournalFlags) =>
      withNode(flags, 'read', (node) => showJournal(node, actorAddress(address), flags)),
    );
}

async function showState(node: Node, address: string, flags: StoreFlags & { at?: number }): Promise<void> {
  if (flags.at === undefined && (await node.storage.deletion.extent(rootOf(address))).erased)
    return flags.json
      ? sayJson(await node.state(address))
      : sayTable(undefined, [
          ['actor', address],
          ['status', 'erased'],
        ]);
  const state =
    flags.at === undefined ? await existingState(node, address) : await node.stateAt(address, flags.at);
  if (flags.json) return sayJson(state);
  const pending = flags.at === undefined ? await pendingRows(node, address) : [];
  const invoked = (await node.invocations(address, { at: state.position })).map((child) =>
    invocationLine(address, child),
  );
  sayTable(undefined, [['actor', address], ...stateRows(state), ...rowsOf('invoked', invoked), ...pending]);
}

/** It names the child by the rest of its address, so that the reader can ask for its state. */
function invocationLine(actor: string, { address, stateId, type, status, items, state }: Invocation): string {
  const name = address.slice(`${actor.split('#')[0]}/invoke/`.length);
  const place = state ? `in ${state.configuration.join(', ')}` : status;
  return `${name}${type ? ` (${type})` : ''} by ${stateId}, ${place}${items > 0 ? `, at item ${items}` : ''}`;
}

function stateRows({ configuration, status, position, version, data }: ActorView): string[][] {
  const variables = Object.entries(data).map(([name, value]) => {
    return `${name} = ${brief(value, LONGEST_VARIABLE) || 'undefined'}`;
  });
  return [
    ['state', configuration.join(', ')],
    ['status', status],
    ['position', String(position)],
    ['version', version],
    ...variables.map((line, index) => [index === 0 ? 'data' : '', line]),
  ];
}

/** All that an actor has outstanding, which is usually why it is stuck. */
async function pendingRows(node: Node, address: string): Promise<string[][]> {
  const kinds = {
    timers: (await node.timers(address)).map(({ event, dueAtMs }) => {
      return `${event} at ${timeText(dueAtMs)}${dueAtMs < Date.now() ? ' (overdue)' : ''}`;
    }),
    unsent: (await node.unsent(address)).map(({ event, to, sentAtMs }) => {
      return `${event.name} to ${to} since ${timeText(sentAtMs)}`;
    }),
    jobs: (await node.jobs({ actor: rootOf(address), limit: 1000 })).map(
      ({ worker, status, lastError, id }) => {
        return `${worker}: ${status}${lastError ? ` (${lastError.message})` : ''}, id ${id}`;
      },
    ),
    mailbox: (await node.storage.tasks(rootOf(address), 'mail')).map(({ body, dueAtMs }) => {
      const { message, arrivedAtMs } = JSON.parse(body) as StoredMail;
      return `${message.name} since ${timeText(arrivedAtMs)}${dueAtMs === null ? ' (deferred)' : ''}`;
    }),
    'dead letters': (await node.deadLetters(address)).map(({ event, reason, detail, messageId }) => {
      return `${event.name}: ${reason}${detail ? ` (${detail})` : ''}, id ${messageId}`;
    }),
  };
  return Object.entries(kinds).flatMap(([kind, lines]) => rowsOf(kind, lines));
}

function rowsOf(kind: string, lines: string[]): string[][] {
  const shown = lines.slice(0, MOST_ROWS_OF_A_KIND);
  if (lines.length > shown.length) shown.push(`and ${lines.length - shown.length} more`);
  return shown.map((line, index) => [index === 0 ? kind : '', line]);
}

interface JournalFlags extends StoreFlags {
  from?: number;
  limit: number;
}

async function showJournal(node: Node, address: string, flags: JournalFlags): Promise<void> {
  // The head, not the state: a journal that no longer replays can still be listed.
  const head = (await node.storage.head(rootOf(address))) || (await existingState(node, address)).position;
  const { first } = await node.storage.deletion.extent(rootOf(address));
  const from = flags.from ?? Math.max(first, head - flags.limit + 1);
  const entries = await node.journal(address, { from, limit: flags.limit });
  sayList(entries, flags, `${address} has no entries from ${from} on.`, {
    '#': ({ position }) => position,
    TIME: ({ time }) => timeText(time),
    EVENT: causeOf,
    DATA: ({ input }) => brief(input?.data),
    EFFECTS: effectsOf,
  });
  if (first > 1) note(`The entries before ${first} have been compacted.`);
  if (entries.length > 0 && entries.length <= head - first) {
    note(`Shown: ${entries.length} of ${head - first + 1} entries. Use --from and --limit for others.`);
  }
}

/** The event of an entry or, in brackets, what else it records. */
export function causeOf({ kind, input, migration, source, rewoundTo }: JournalEntry): string {
  if (migration !== undefined) return `(migration ${migration})`;
  if (rewoundTo) return `(rewind to ${rewoundTo})`;
  if (source) return `(fork of ${source.actor} at ${source.position})`;
  return input?.name ?? `(${kind})`;
}

/** A line for each error of a turn. */
export function errorLines({ errors = [] }: Pick<JournalEntry, 'errors'>): string[] {
  return errors.map(
    ({ message, state, handled }) =>
      `${handled ? 'handled error' : 'error'}${state === undefined ? '' : ` in ${state}`}: ${message}`,
  );
}

function effectsOf(entry: JournalEntry): string {
  const { time, sends, timers, cancelled } = entry;
  return [
    ...(entry.reason === undefined ? [] : [`reason: ${entry.reason}`]),
    ...(entry.rolledBack ? ['rolled back'] : []),
    ...errorLines(entry),
    ...sends.map(({ name, to }) => `send ${name} to ${to}`),
    ...timers.map(({ name, dueAtMs }) => `${name} in ${dueAtMs - time} ms`),
    ...cancelled.map((id) => `cancel ${id}`),
  ].join('; ');
}
