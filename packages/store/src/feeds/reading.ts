import { VertepError } from '@vertep/core';
import type { StateChange } from '../journal/write.js';

/** A page of a feed ends with the entry that brings its bodies to this size. */
export const FEED_PAGE_BYTES: number = 4 * 1024 * 1024;

/** The error for a cursor that a store cannot read. */
export function invalidCursor(cursor: string): VertepError {
  return new VertepError(
    'invalid-cursor',
    `${JSON.stringify(cursor.slice(0, 80))} is not a cursor of this store. Give one exactly as it came.`,
  );
}

/** Whether a subscription on a type, or on all types, covers an actor. */
export function coversActor(type: string | null | undefined, actor: string): boolean {
  return type === undefined || type === null || type === actor.slice(0, actor.lastIndexOf('/'));
}

/**
 * The states that were active before some changes, given those after them. Undefined if one of the changes is not
 * known, or changes the version, which does not record what it left.
 */
export function statesBefore(
  statesAfter: Iterable<string>,
  newestFirst: Iterable<StateChange | undefined | 'unknown'>,
): string[] | undefined {
  const states = new Set(statesAfter);
  for (const change of newestFirst) {
    if (change === 'unknown' || change?.version !== undefined) return undefined;
    for (const id of change?.entered ?? []) states.delete(id);
    for (const id of change?.exited ?? []) states.add(id);
  }
  return [...states];
}
