import { messageOf } from '@vertep/core';
import { detailOf } from '../../actor/turn/detail.js';
import { saveActor } from '../../actor/state/saved.js';
import { chartsOf } from '../../actor/state/state.js';
import { MigrateError } from '../../common/errors.js';
import { checkPosition } from '../reads/read.js';
import type { Drivers } from '../wiring/wire.js';
import { stateToInherit } from './inherit.js';

type Ports = Pick<
  Drivers,
  'directory' | 'journals' | 'logger' | 'registry' | 'residents' | 'scheduler' | 'storage'
>;

/** `Node.fork`. */
export async function fork(drivers: Ports, from: string, position: number, to: string): Promise<void> {
  const source = await drivers.directory.require(from);
  const target = await drivers.directory.require(to);
  const refused = (why: string, cause?: unknown): Error =>
    new MigrateError('fork-refused', `${from} is not forked to ${to}: ${why}`, { cause });
  if (source.actor !== from || target.actor !== to) throw refused('both must be virtual actors.');
  const generation = await checkPosition(drivers, from, position, 1);
  const head = await drivers.storage.head(from);
  const state = await drivers.journals.unlessErased(from, generation, () =>
    stateToInherit(drivers, { source: from, position, head, heir: to }),
  );
  const hasTimer = state.agenda !== undefined && state.agenda.size > state.agenda.undelayed;
  state.paused ||= hasTimer || chartsOf(state).some(({ session }) => session.requests?.size);
  if (state.session!.status === 'running' && drivers.registry.isRetired(state.version.iri)) {
    throw refused(`its version ${state.version.iri} has been removed.`);
  }
  let after: string;
  try {
    after = saveActor(state);
  } catch (error) {
    throw refused(messageOf(error), error);
  }

  let attempted = false;
  let taken = false;
  await drivers.residents.command(to, (present) => {
    if (present.position > 0) return void (taken = true);
    attempted = true;
    return { kind: 'fork', detail: { source: { actor: from, position }, after } };
  });
  // After a commit that seemed to fail, the first entry tells whose it was.
  const [first] = taken && attempted ? await drivers.storage.read(to, 1, 1) : [];
  if (taken && (!first || detailOf(first)?.after !== after)) throw refused('the target already has entries.');
}
