import { messageOf } from '@vertep/core';
import { stateAfter } from '../activation/replay.js';
import { detailOf } from '../actor/detail.js';
import { saveActor } from '../actor/saved.js';
import { MigrateError } from '../errors.js';
import { checkPosition } from '../history/read.js';
import type { Parts } from '../parts.js';
import { journal } from '../turn/turn.js';

/** `Node.fork`. */
export async function fork(parts: Parts, from: string, position: number, to: string): Promise<void> {
  const source = await parts.directory.require(from);
  const target = await parts.directory.require(to);
  const refused = (why: string, cause?: unknown): Error =>
    new MigrateError('fork-refused', `${from} is not forked to ${to}: ${why}`, { cause });
  if (source.actor !== from || target.actor !== to) throw refused('both must be virtual actors.');
  await checkPosition(parts, from, position, 1);
  const state = await stateAfter(parts, from, position);
  if (state.session!.status === 'running' && parts.registry.isRetired(state.version.iri)) {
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
  await parts.activations.command(to, (activation) => {
    if (activation.state!.position > 0) return void (taken = true);
    attempted = true;
    journal(activation, 'fork', undefined, { source: { actor: from, position }, after });
  });
  // After a commit that seemed to fail, the first entry tells whose it was.
  const [first] = taken && attempted ? await parts.storage.read(to, 1, 1) : [];
  if (taken && (!first || detailOf(first)?.after !== after)) throw refused('the target already has entries.');
}
