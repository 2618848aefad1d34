import { coversActor } from '@vertep/store';
import type { Writing } from '../schema.js';

/** Deletes the records of finished erasures that no subscription has yet to read. Their addresses go with them. */
export async function purgeErasures(tx: Writing): Promise<void> {
  const subscriptions = await tx.objectStore('cursors').getAll();
  for await (const row of tx.objectStore('erasures')) {
    const { commit, finished, address = '' } = row.value;
    const isUnread = subscriptions.some(
      ({ type, cursor }) => Number(cursor) < commit && coversActor(type, address),
    );
    if (finished && !isUnread) await row.delete();
  }
}
