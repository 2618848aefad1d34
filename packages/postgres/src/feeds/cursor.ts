import { invalidCursor } from '@vertep/store';
import { AFTER_ALL_KEYS, BEFORE_ALL_KEYS } from '../connection/text.js';

/** A place in the feed, in the order of the columns of `feed_cursors`. */
export type Place = readonly [commitOrder: number, actor: string, position: number];

const CURSOR = /^(\d{1,15})\.([\da-f]{32})\.(\d{1,15})$/;

/** The place after every record of a commit order. */
export function placeAfter(commitOrder: number): Place {
  return [commitOrder, AFTER_ALL_KEYS, 1];
}

/** A place as a cursor. The actor's key may have the hyphens that the server writes. */
export function cursorOf([commitOrder, actor, position]: Place): string {
  return commitOrder === 0 && position === 0 ? '' : `${commitOrder}.${actor.replaceAll('-', '')}.${position}`;
}

/** Undoes `cursorOf`. */
export function placeOf(cursor: string): Place {
  if (cursor === '') return [0, BEFORE_ALL_KEYS, 0];
  const [, commitOrder, actor, position] = CURSOR.exec(cursor) ?? [];
  if (actor === undefined) throw invalidCursor(cursor);
  return [Number(commitOrder), actor, Number(position)];
}
