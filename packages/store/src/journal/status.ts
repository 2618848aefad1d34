/** The statuses of an actor that has entries. */
export const ACTOR_STATUSES = ['running', 'paused', 'done', 'terminated'] as const;

/** One of `ACTOR_STATUSES`. */
export type ActorStatus = (typeof ACTOR_STATUSES)[number];

/** Whether an actor with this status has reached a final state, or been terminated. */
export function hasEnded(status: string | undefined): boolean {
  return status === 'done' || status === 'terminated';
}
