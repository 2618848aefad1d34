import { VertepError, checkOptions, invalidArgument, messageOf, option } from '@vertep/core';
import {
  CompactedError,
  CorruptionError,
  ErasedError,
  type LeaseStore,
  releaseActor,
  type Message,
  type Tombstone,
} from '@vertep/store';
import { refusalFor } from '../../actor/turn/refusals.js';
import { noteRequests, openRequestsIn } from '../../actor/turn/taken-requests.js';
import { finishErasures, letGo, purge } from '../../drivers/deletion/erasures.js';
import { noteReceivers } from '../../drivers/deletion/receivers.js';
import { LEASE_MS } from '../../drivers/jobs/attempts.js';
import { sleep } from '../../shell/shell.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<
  Drivers,
  | 'directory'
  | 'jobs'
  | 'journals'
  | 'life'
  | 'logger'
  | 'residents'
  | 'router'
  | 'shell'
  | 'storage'
  | 'watchers'
  | 'work'
>;

/** The settings of `erase`. */
export interface EraseOptions {
  /** Lets a new actor have the address. A late message for the old one then starts it. */
  reusable?: boolean | undefined;
  /** Says what the call would erase, and changes nothing. */
  dryRun?: boolean | undefined;
}

/** What `erase` removed or, in a dry run, would. */
export interface EraseReport {
  /** How many entries the journal held. */
  entries: number;
  /** The actors that it had sent to, sorted. Their journals still hold those messages. */
  sentTo: string[];
}

/** What a journal says of other actors, as far as it has been read. */
interface Survey {
  position: number;
  entries: number;
  receivers: Set<string>;
  openRequests: Map<string, Message>;
}

/** `Node.erase`. */
export async function erase(
  drivers: Ports,
  address: string,
  options: EraseOptions = {},
): Promise<EraseReport> {
  checkOptions('erase', options, { reusable: option.flag, dryRun: option.flag });
  const { reusable = false, dryRun = false } = options;
  const { life, directory, work, jobs } = drivers;
  if (life.isStopped) throw life.refusal();
  const { actor } = await directory.require(address);
  if (actor !== address)
    throw new VertepError(
      'control-refused',
      `Cannot erase ${address}: that is for a whole actor, such as ${actor}.`,
    );

  await jobs.refresh();
  const survey: Survey = { position: 0, entries: 0, receivers: new Set(), openRequests: new Map() };
  await work.track(readOn(drivers, actor, survey));
  if (!dryRun) await eraseSurveyed(drivers, actor, reusable, survey);
  if (reusable) await requireReusable(drivers, actor);
  return {
    entries: survey.entries,
    sentTo: Array.from(survey.receivers)
      .filter((to) => !jobs.isWorker(to))
      .sort(),
  };
}

/** A tombstone that is for good stays so, since copies of it may have been exported. */
async function requireReusable({ storage, work }: Ports, actor: string): Promise<void> {
  const { erased, generation } = await work.track(storage.deletion.extent(actor));
  if (erased && generation === 0)
    throw new VertepError(
      'erased',
      'The actor has been erased for good, so its address cannot be made reusable.',
    );
}

async function eraseSurveyed(
  drivers: Ports,
  actor: string,
  reusable: boolean,
  survey: Survey,
): Promise<void> {
  const { storage, shell, work, life, jobs } = drivers;
  // A cluster gives an actor that is spawned on a chosen member a lease of its own.
  const { leases } = storage as { leases?: LeaseStore };
  const [begun] = await work.track(storage.deletion.beginErasures([{ actor, reusable }], shell.now()));
  const runsElsewhere = begun!.runningJobs.some((id) => !jobs.isRunning(id));
  jobs.committed(actor, [{ kind: 'cancel' }], 0);
  letGo(drivers, [actor]);
  await work.track(readOn(drivers, actor, survey));
  if (leases) await work.track(releaseActor(leases, actor));
  // The next actor at this address could take an old job's result for its own, until that job's runner has lost its lease.
  if (reusable && runsElsewhere && !shell.clock) await sleep(shell, LEASE_MS, life.signal);
  if (!(await work.track(purge(drivers, [actor])))) throw life.refusal();
  await work.track(storage.deletion.scrub());
  for (const request of survey.openRequests.values()) refuse(drivers, actor, request);
}

/** Reads the entries that a survey has not seen. A damaged journal can still be erased. */
async function readOn(drivers: Ports, actor: string, survey: Survey): Promise<void> {
  const { storage, journals, shell, logger } = drivers;
  const { first, head } = await storage.deletion.extent(actor);
  if (first > survey.position + 1) {
    for (const receiver of await storage.deletion.receivers(actor)) survey.receivers.add(receiver);
    survey.openRequests = openRequestsIn(await storage.deletion.start(actor));
    survey.position = first - 1;
  }
  survey.entries = head === 0 ? survey.entries : head - first + 1;
  try {
    for await (const page of journals.pages(actor, survey.position + 1, head)) {
      for (const entry of page) {
        noteReceivers(survey.receivers, actor, entry);
        noteRequests(survey.openRequests, entry);
        survey.position = entry.position;
      }
      await sleep(shell, 0);
    }
  } catch (error) {
    if (error instanceof CompactedError) return readOn(drivers, actor, survey);
    if (!(error instanceof CorruptionError || error instanceof ErasedError)) throw error;
    const why = error instanceof ErasedError ? 'has been purged already' : 'is damaged';
    logger.warn(`The journal to erase ${why} after entry ${survey.position}, so sentTo may be incomplete.`);
    survey.position = head;
  }
}

/** Tells the maker of a request that no answer will come. It is tried once: nothing is left that could store it. */
function refuse({ router, life, work, shell, logger }: Ports, actor: string, request: Message): void {
  const refusal = refusalFor(actor, request, shell.now(), 'erased');
  if (!refusal || refusal.type !== undefined || life.isStopped) return;
  const told = life.isStarted ? router.deliver(refusal) : router.store(refusal);
  work.detach(
    told.catch((error: unknown) => {
      if (!(error instanceof ErasedError))
        logger.warn(`A request to an erased actor could not be refused: ${messageOf(error)}`);
    }),
  );
}

/** `Node.applyTombstones`. */
export async function applyTombstones(
  drivers: Ports,
  tombstones: readonly Tombstone[],
): Promise<{ erased: number }> {
  if (!Array.isArray(tombstones)) throw invalidArgument('applyTombstones takes an array of tombstones.');
  const wrong = tombstones.findIndex((each: Tombstone | undefined) => !isTombstone(each));
  if (wrong >= 0)
    throw invalidArgument(
      `Tombstone ${wrong + 1} is not { hash, generation? }, with 32 hexadecimal digits and a whole number.`,
    );
  const { storage, shell, work, life, jobs } = drivers;
  if (life.isStopped) throw life.refusal();
  const actors = await work.track(storage.deletion.applyTombstones(tombstones, shell.now()));
  for (const actor of actors) jobs.committed(actor, [{ kind: 'cancel' }], 0);
  if (!(await work.track(finishErasures(drivers)))) throw life.refusal();
  return { erased: actors.length };
}

function isTombstone(tombstone: Tombstone | undefined): boolean {
  const { hash, generation = 1 } = tombstone ?? {};
  const isCount = Number.isInteger(generation) && generation >= 1 && generation < 2 ** 31;
  return typeof hash === 'string' && /^[0-9a-f]{32}$/.test(hash) && isCount;
}
