import type { Command } from '../../activation/write.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'residents' | 'storage' | 'work'>;

type Plan = Command['plan'];

/**
 * Has `run` carry out a plan, and makes sure that the plan saw the actor's present state. A commit shows whether
 * another process has written meanwhile, but a plan that refuses or adds no entry makes none.
 */
export async function onPresentState(
  drivers: Ports,
  actor: string,
  plan: Plan,
  run: (plan: Plan) => Promise<void>,
): Promise<void> {
  let seen: number | undefined;
  let hasPlanned = false;
  const sawThePast = async (): Promise<boolean> =>
    !hasPlanned && seen !== undefined && reloadIfBehind(drivers, actor, seen);
  try {
    await run((state) => {
      seen = state.position;
      const planned = plan(state);
      hasPlanned ||= planned !== undefined;
      return planned;
    });
  } catch (error) {
    if (await sawThePast()) return run(plan);
    throw error;
  }
  if (await sawThePast()) await run(plan);
}

/** Says whether the journal goes past a position, and has an activation that lacks those entries load them. */
async function reloadIfBehind(
  { storage, residents, work }: Ports,
  actor: string,
  position: number,
): Promise<boolean> {
  const { head, generation, erased } = await work.track(storage.deletion.extent(actor));
  const resident = residents.find(actor);
  if (resident && (erased || (resident.generation ?? generation) !== generation)) {
    residents.moveOn(resident);
    return true;
  }
  const activation = resident?.activation;
  if ((activation?.committedState?.position ?? Infinity) < head) activation!.load();
  return head > position;
}
