import type { JobsQuery, Node } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { actorAddress, wholeNumber } from '../terminal/arguments.js';
import { type StoreFlags, storeCommand, withNode } from '../stores/open.js';
import { note, say, sayJson, sayList, timeText } from '../terminal/print.js';

interface JobsFlags extends StoreFlags, Omit<JobsQuery, 'actor'> {
  limit: number;
}

/** `jobs`, `retry-job` and `cancel-job`. */
export function addJobCommands(program: Command): void {
  storeCommand(program, 'jobs', 'List jobs that wait or run, and those that failed unhandled', [
    'vertep jobs --status failed',
    'vertep jobs order/42 --worker urn:shop:payments',
  ])
    .helpGroup('Reading a store:')
    .argument('[address]', "only this actor's jobs", actorAddress)
    .option('--worker <name>', "a worker's address, or the type of an <invoke>")
    .addOption(
      new Option('--status <status>', 'only these').choices(['waiting', 'running', 'retrying', 'failed']),
    )
    .option('--after <cursor>', 'where the page before ended')
    .option('--limit <count>', 'the most jobs', wholeNumber, 100)
    .action((actor: string | undefined, flags: JobsFlags) =>
      withNode(flags, 'read', (node) => list(node, actor, flags)),
    );
  storeCommand(program, 'retry-job <id>', 'Run a job now, with fresh attempts', [
    'vertep retry-job ID   # as `vertep jobs` shows it',
  ]).action(async (id: string, flags: StoreFlags) => {
    await withNode(flags, 'write', (node) => node.retryJob(id));
    if (flags.json) sayJson({ id });
    else say('The job is due, and runs on the next node that has its worker.');
  });
  storeCommand(program, 'cancel-job <id>', 'End a job, and tell its caller', [
    'vertep cancel-job ID   # as `vertep jobs` shows it',
  ]).action(async (id: string, flags: StoreFlags) => {
    await withNode(flags, 'write', (node) => node.cancelJob(id));
    if (flags.json) sayJson({ id });
    else say('The job is cancelled.');
  });
}

async function list(node: Node, actor: string | undefined, flags: JobsFlags): Promise<void> {
  const { worker, status, after, limit } = flags;
  const jobs = await node.jobs({ actor, worker, status, after, limit: limit + 1 });
  const page = jobs.slice(0, limit);
  sayList(page, flags, 'There are no such jobs.', {
    ID: ({ id }) => id,
    WORKER: (job) => job.worker,
    STATUS: (job) => job.status,
    ATTEMPTS: ({ attempts }) => attempts,
    'NEXT ATTEMPT': ({ nextAttemptAt }) => (nextAttemptAt === undefined ? '' : timeText(nextAttemptAt)),
    'LAST ERROR': ({ lastError }) => lastError?.message,
  });
  if (jobs.length > limit && limit > 0) note(`There are more: add --after ${page.at(-1)!.cursor}`);
}
