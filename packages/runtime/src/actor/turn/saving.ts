import { OnFirstUse } from '../state/on-first-use.js';

/** The code for snapshots, and for the entries that hold a whole state. An actor with a short journal needs none of it. */
export const saving = new OnFirstUse(() => import('./saved-states.js'));

/** Waits for a module whose code makes or applies such entries, and for `saving`. */
export async function withSaving<Module>(loading: Promise<Module>): Promise<Module> {
  const [module] = await Promise.all([loading, saving.load()]);
  return module;
}
