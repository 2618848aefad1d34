import { VertepError } from '@vertep/core';
import type { ControlReport, FindQuery, Node } from '@vertep/runtime';
import { ACTOR_STATUSES, type ActorStatus, StorageError } from '@vertep/store';
import { type Command, Option } from 'commander';
import { type StoreFlags, requireActor, storeCommand, withNode } from '../stores/open.js';
import { UsageError, actorAddress, durationMs, iri, timeMs, wholeNumber } from '../terminal/arguments.js';
import { EXIT } from '../terminal/failure.js';
import { counted, say, sayJson, sayTable } from '../terminal/print.js';
import { addWhere, whereOf } from '../terminal/where.js';
import { withProgress } from '../terminal/progress.js';
import { knownType, requireState } from './find.js';

const PAGE = 128;

/** Each command's summary, its past tense, and the statuses that a query selects if it names none. */
const COMMANDS = {
  pause: ["Stop an actor's turns, so that its mail, timers and jobs wait", 'Paused', ['running']],
  resume: ['Let a paused actor go on', 'Resumed', ['paused']],
  terminate: ['End an actor with its timers, children and jobs', 'Terminated', ['running', 'paused']],
  rewind: [
    'Give an actor the state that it had after an entry, and pause it',
    'Rewound',
    ['running', 'paused'],
  ],
} as const;

type Verb = keyof typeof COMMANDS;

interface ControlFlags extends StoreFlags {
  type?: string;
  in?: string;
  enteredBefore?: number;
  status?: ActorStatus;
  key?: string;
  where?: Record<string, unknown>;
  idleFor?: number;
  to?: number;
  reason?: string;
  dryRun?: boolean;
}

interface Summary {
  /** The actors that got an entry or, in a dry run, would. */
  changed: string[];
  unchanged: number;
  refused: { address: string; code: string; message: string }[];
}

/** `pause`, `resume`, `terminate` and `rewind`. */
export function addControlCommands(program: Command): void {
  for (const verb of Object.keys(COMMANDS) as Verb[]) {
    const to = verb === 'rewind' ? ' --to 3' : '';
    const command = storeCommand(program, `${verb} [address]`, COMMANDS[verb][0], [
      `vertep ${verb} order/42${to} --reason "ticket 7"`,
      `vertep ${verb} --type order --in paying${to} --dry-run`,
    ]);
    if (to) command.requiredOption('--to <position>', 'the entry to go back to', wholeNumber);
    command
      .option('--type <type>', 'in place of an address: the actors of this type', iri)
      .option('--in <state>', 'only those in this state')
      .option(
        '--entered-before <time>',
        'only those that entered it before this time, or this long ago',
        timeMs,
      )
      .addOption(new Option('--status <status>', 'only those with this status').choices(ACTOR_STATUSES))
      .option('--key <text>', 'only those whose key contains this')
      .option('--where <test>', 'only those whose variable passes a test, as in find (repeatable)', addWhere)
      .option('--idle-for <duration>', 'only those with no entry for this long', durationMs)
      .option('--reason <text>', 'why, for the journal')
      .option('--dry-run', 'show what would be done, and change nothing')
      .action((address: string | undefined, flags: ControlFlags) => run(verb, address, flags));
  }
}

async function run(verb: Verb, given: string | undefined, flags: ControlFlags): Promise<void> {
  const { type, in: inState, enteredBefore, status, key: keyContains } = flags;
  const query = {
    type,
    inState,
    enteredBefore,
    status,
    keyContains,
    where: whereOf(flags.where),
    idleForMs: flags.idleFor,
  };
  if (given === undefined ? type === undefined : Object.values(query).some((value) => value !== undefined))
    throw new UsageError('Give either an address, or --type with any filters.');
  if (enteredBefore !== undefined && inState === undefined)
    throw new UsageError('--entered-before needs --in.');
  const address = given === undefined ? undefined : actorAddress(given);
  await withNode(flags, flags.dryRun ? 'read' : 'write', async (node) => {
    if (address === undefined) return printSummary(verb, await applyToAll(node, verb, query, flags), flags);
    await requireActor(node, address);
    const report = await apply(node, verb, address, flags);
    if (flags.json) sayJson({ address, ...report });
    else if (!report.changed) say(`${address} is ${report.status} already.`);
    else say(`${doneText(verb, flags)} ${address}, as entry ${report.position}.`);
  });
}

function apply(
  node: Node,
  verb: Verb,
  address: string,
  { to, reason, dryRun }: ControlFlags,
): Promise<ControlReport> {
  return verb === 'rewind'
    ? node.rewind(address, to!, { reason, dryRun })
    : node[verb](address, { reason, dryRun });
}

async function applyToAll(node: Node, verb: Verb, query: FindQuery, flags: ControlFlags): Promise<Summary> {
  await knownType(node, query.type!);
  if (query.inState !== undefined) await requireState(node, query.type, query.inState);
  const statuses: readonly string[] = query.status ? [query.status] : COMMANDS[verb][2];
  const summary: Summary = { changed: [], unchanged: 0, refused: [] };
  const applyToOne = async (address: string): Promise<void> => {
    try {
      if ((await apply(node, verb, address, flags)).changed) summary.changed.push(address);
      else summary.unchanged++;
    } catch (error) {
      if (!(error instanceof VertepError) || error instanceof StorageError) throw error;
      summary.refused.push({ address, code: error.code, message: error.message });
    }
  };
  return withProgress('Searching', async (report) => {
    // One pass over all statuses, so that an actor whose status the command changes is not met again.
    for (let after: string | undefined; ;) {
      const page = await node.find({ ...query, after, limit: PAGE });
      await Promise.all(
        page.flatMap(({ address, status }) => (statuses.includes(status) ? applyToOne(address) : [])),
      );
      report(`${doneText(verb, flags)} ${counted(summary.changed.length, 'actor')}`);
      if (page.length < PAGE) return summary;
      after = page.at(-1)!.cursor;
    }
  });
}

function printSummary(verb: Verb, summary: Summary, flags: ControlFlags): void {
  const { changed, refused } = summary;
  if (refused.length > 0) process.exitCode = EXIT.refused;
  if (flags.json) return sayJson(summary);
  if (flags.dryRun) for (const address of changed) say(address);
  if (refused.length > 0)
    sayTable(
      ['REFUSED', 'WHY'],
      refused.map(({ address, message }) => [address, message]),
    );
  say(`${doneText(verb, flags)} ${counted(changed.length, 'actor')}.`);
}

function doneText(verb: Verb, { dryRun }: ControlFlags): string {
  return dryRun ? `Would ${verb}` : COMMANDS[verb][1];
}
