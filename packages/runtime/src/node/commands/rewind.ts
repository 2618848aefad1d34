import { ValueError, messageOf } from '@vertep/core';
import { ErasedError, hasEnded } from '@vertep/store';
import type { Command, Planned } from '../../activation/write.js';
import { saveActor } from '../../actor/state/saved.js';
import { type ActorState, statusOf } from '../../actor/state/state.js';
import { type EntryDetail, detailOf } from '../../actor/turn/detail.js';
import { checkPosition } from '../reads/read.js';
import type { Drivers } from '../wiring/wire.js';
import {
  type ControlPorts,
  type ControlOptions,
  type ControlReport,
  checkControlOptions,
  checkIsRoot,
  commandAnywhere,
  refused,
} from './control.js';
import { type InheritPorts, stateToInherit } from './inherit.js';

type Ports = ControlPorts & InheritPorts & Pick<Drivers, 'directory' | 'registry' | 'storage'>;

const JOBS_PER_PAGE = 512;

/** `Node.rewind`. */
export async function rewind(
  drivers: Ports,
  address: string,
  position: number,
  options: ControlOptions = {},
): Promise<ControlReport> {
  checkControlOptions('rewind', options);
  const { actor } = await drivers.directory.require(address);
  checkIsRoot('rewind', address, actor);
  const generation = await checkPosition(drivers, actor, position, 1);
  return drivers.journals.unlessErased(actor, generation, () =>
    rewindActor(drivers, actor, generation, position, options),
  );
}

async function rewindActor(
  drivers: Ports,
  actor: string,
  generation: number,
  position: number,
  { reason, dryRun }: ControlOptions,
): Promise<ControlReport> {
  const command = (plan: Command['plan']): Promise<void> =>
    commandAnywhere(drivers, actor, (state) => {
      // The next actor at a reused address must be left alone.
      if (drivers.residents.find(actor)?.generation !== generation) throw new ErasedError();
      return plan(state);
    });
  for (;;) {
    const head = await drivers.storage.head(actor);
    const after = await savedAt(drivers, actor, position, head);
    const report: ControlReport = { changed: true, status: 'paused', position: head + 1 };
    if (dryRun) return report;

    const endedJobs = await jobsToEnd(drivers, actor, position);
    const detail = { ...(reason !== undefined && { reason }), rewoundTo: position, endedJobs, after };
    let isRunning = false;
    await command((state) => {
      isRunning = statusOf(state) === 'running';
      return state.position === head ? { kind: 'rewind', detail: { ...detail } } : undefined;
    });
    // After a commit that seemed to fail, the entry tells whose it was.
    const [entry] = await drivers.storage.read(actor, head + 1, 1);
    if (entry?.kind === 'rewind' && detailOf(entry)!.after === after) return report;
    // It has taken turns meanwhile, whose sends must be known too. It might never stand still by itself.
    if (isRunning) await command((state) => pauseUnlessEnded(state, reason));
  }
}

async function savedAt(drivers: Ports, actor: string, position: number, head: number): Promise<string> {
  const state = await stateToInherit(drivers, { source: actor, position, head, heir: actor });
  const status = statusOf(state);
  if (hasEnded(status))
    throw refused('rewind', actor, `it was ${status} at position ${position}. Choose an earlier one.`);
  if (drivers.registry.isRetired(state.version.iri))
    throw refused('rewind', actor, `its version at position ${position} has been removed.`);
  state.paused = true;
  try {
    return saveActor(state);
  } catch (error) {
    throw error instanceof ValueError ? refused('rewind', actor, messageOf(error), error) : error;
  }
}

/** All but those of plain sends that the actor had made by that position: nothing would ask for those again. */
async function jobsToEnd(
  { storage }: Ports,
  actor: string,
  position: number,
): Promise<NonNullable<EntryDetail['endedJobs']>> {
  const ended = [];
  for (let after: string | undefined; ;) {
    const page = await storage.jobs.list({ actor, after, limit: JOBS_PER_PAGE });
    for (const { id, handle } of page) {
      const madeAt = Number.parseInt(id.slice(`${actor}/entry/`.length));
      if (handle !== null || madeAt > position) ended.push({ id, handle });
    }
    if (page.length < JOBS_PER_PAGE) return ended;
    after = page.at(-1)!.cursor;
  }
}

function pauseUnlessEnded(state: ActorState, reason: string | undefined): Planned | undefined {
  if (statusOf(state) !== 'running') return undefined;
  return { kind: 'pause', detail: reason === undefined ? undefined : { reason } };
}
