import type { ActorView, Explanation, JournalEntry } from '@vertep/runtime';
import type { Trouble } from '../lists/troubles.js';
import { get } from '../server/api.js';
import { type Failure, ServerError } from '../server/errors.js';
import { type Read, client, useLoad } from '../server/reads.js';

const FOLLOW_MS = 1000;

/** An actor after one entry. An entry whose replay fails is still shown, with the `problem` in place of its effects. */
export interface Moment {
  position: number;
  entry?: JournalEntry | undefined;
  explanation?: Explanation | undefined;
  state?: ActorView | undefined;
  problem?: Failure | undefined;
}

/** The answer of `/v1/standing`. */
interface Standing {
  first: number;
  head: number;
  /** Goes up when the actor is erased, after which its positions mean other entries. */
  generation: number;
  erased: boolean;
  troubles: Trouble[];
}

/** An actor as it is now. */
export interface Present extends Standing {
  moment: Moment;
}

/** Follows an actor. Each look costs a read of its journal's end, and a replay only if that has moved. */
export function usePresent(actor: string): Read<Present> {
  const key = ['present', actor];
  const load = async (signal: AbortSignal): Promise<Present> => {
    const standing = await get<Standing>('standing', { actor }, signal);
    const last = client.getQueryData<Present>(key);
    const isSame =
      last?.head === standing.head &&
      last.generation === standing.generation &&
      last.erased === standing.erased;
    return {
      ...standing,
      moment: isSame ? last.moment : await loadMoment(actor, standing.erased ? 0 : standing.head, signal),
    };
  };
  return useLoad(key, load, { everyMs: FOLLOW_MS });
}

/** An actor after a past entry. */
export function usePast(actor: string, generation: number, position: number | undefined): Read<Moment> {
  const options = { isFixed: true, keepsLast: true, enabled: position !== undefined };
  return useLoad(
    ['moment', actor, generation, position],
    (signal) => loadMoment(actor, position!, signal),
    options,
  );
}

async function loadMoment(actor: string, position: number, signal: AbortSignal): Promise<Moment> {
  if (position === 0) return { position, state: await get<ActorView>('state', { actor }, signal) };
  const [entry] = await get<JournalEntry[]>('journal', { actor, from: position, limit: 1 }, signal);
  try {
    const explanation = await get<Explanation>('explain', { actor, position }, signal);
    return { position, entry, explanation, state: explanation.after };
  } catch (error) {
    if (!(error instanceof ServerError) || error.status !== 500) throw error;
    return { position, entry, problem: { code: error.code, message: error.message } };
  }
}
