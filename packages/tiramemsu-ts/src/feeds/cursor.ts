import { invalidCursor } from '@vertep/store';

/** How far one shard has been read: the ids of the last entry and of the last erasure. */
export type Place = readonly [entry: number, erasure: number];

/** Before everything. */
export const START: Place = [0, 0];

const PLACE = /^\d{1,15}\.\d{1,15}$/;

/** A cursor, given a place for each shard. */
export function cursorOf(places: readonly Place[]): string {
  return places.flat().some((id) => id > 0) ? places.map((place) => place.join('.')).join('-') : '';
}

/** Undoes `cursorOf`. */
export function placesOf(cursor: string, shardCount: number): Place[] {
  if (cursor === '') return Array.from({ length: shardCount }, () => START);
  const parts = cursor.split('-');
  if (parts.length !== shardCount || !parts.every((part) => PLACE.test(part))) throw invalidCursor(cursor);
  return parts.map((part) => part.split('.').map(Number) as [number, number]);
}
