import { namedNode, toNQuads } from '@vertep/rdf';
import {
  isStatePredicate,
  stateQuads,
  type ActorInventory,
  type CopySource,
  type Entry,
} from '@vertep/store';
import type { PostgresBackend } from '../backend/postgres-backend.js';
import { compare } from './compare.js';
import { tombstonePages } from './copy-deletions.js';
import { verifyJobs } from './copy-jobs.js';
import { actorGroups, entryPages, snapshotsOf, tasksOf } from './records.js';

/** What was copied, and found to be the same in both stores. */
export interface CopyReport {
  versions: number;
  actors: number;
  entries: number;
  /** Timers, unsent messages and stored mail. */
  tasks: number;
  deadLetters: number;
  jobs: number;
  /** The subscriptions that had not read everything, and so read the copy from its start. */
  restartedSubscriptions: string[];
}

type Counts = Omit<CopyReport, 'restartedSubscriptions'>;

/** Compares every record of the source with its copy. @throws VertepError at the first that differs. */
export async function verifyCopy(
  from: CopySource,
  to: PostgresBackend,
  onCompared: (actors: number) => void,
): Promise<Counts> {
  const versions = await from.versions();
  compare('the chart versions', versions, await to.versions());
  let after: string | undefined;
  for await (const page of tombstonePages(from.deletion)) {
    compare('the tombstones', page, await to.deletion.tombstones(after, page.length));
    after = page.at(-1)!.hash;
  }
  const jobs = await verifyJobs(from.jobs, to.jobs);
  const report = { versions: versions.length, actors: 0, entries: 0, tasks: 0, deadLetters: 0, jobs };
  let compared = 0;
  for await (const group of actorGroups(from)) {
    await Promise.all(
      group.flatMap((actor) => [verifyJournal(from, to, actor.address, report), verifyState(to, actor)]),
    );
    report.actors += group.filter(({ summary }) => summary).length;
    onCompared((compared += group.length));
  }
  return report;
}

async function verifyJournal(
  from: CopySource,
  to: PostgresBackend,
  actor: string,
  report: Counts,
): Promise<void> {
  for await (const entries of entryPages(from, actor, (await from.deletion.extent(actor)).first)) {
    const first = entries[0]!.position;
    const copies: Entry[] = [];
    while (copies.length < entries.length) {
      const page = await to.read(actor, first + copies.length, entries.length - copies.length);
      if (page.length === 0) break;
      copies.push(...page);
    }
    compare(`the entries of ${actor} from ${first} on`, entries, copies);
    report.entries += entries.length;
  }
  const [original, copy] = await Promise.all(
    [from, to].map((store) =>
      Promise.all([
        tasksOf(store, actor),
        store.deadLetters(actor),
        store.deletion.extent(actor),
        store.deletion.start(actor),
        snapshotsOf(store, actor),
      ]),
    ),
  );
  compare(`the tasks, dead letters, head or snapshots of ${actor}`, original, copy);
  report.tasks += original![0].length;
  report.deadLetters += original![1].length;
}

async function verifyState(to: PostgresBackend, inventory: ActorInventory): Promise<void> {
  const { address: actor, summary, variables, retiredDeadLetters } = inventory;
  const copied = [];
  const graph = namedNode(actor);
  for await (const quads of to.quads.match({ graph, subject: graph })) {
    copied.push(...quads.filter(({ predicate }) => isStatePredicate(predicate.value)));
  }
  const lines = [summary ? stateQuads(summary, variables) : [], copied].map((quads) =>
    toNQuads(quads).split('\n').sort(),
  );
  compare(`the current state of ${actor}`, lines[0], lines[1]);
  if (retiredDeadLetters.length === 0) return;
  const known = await to.known(
    retiredDeadLetters.map(({ message }) => ({ actor, messageId: message.messageId })),
  );
  compare(`the retired dead letters of ${actor}`, false, known.includes(undefined));
}
