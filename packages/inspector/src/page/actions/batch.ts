import { messageOf } from '@vertep/core';
import { ServerError, isPassing } from '../server/errors.js';
import type { Operation } from './operations.js';

/** One question covers at most this many items. */
export const MOST_ITEMS = 10_000;
/** The largest page that the server gives. */
export const ITEMS_PER_READ = 1000;
/** A browser has six connections to a server, and the page's reads need some. */
const AT_ONCE = 4;

/** What became of one item. */
export interface Outcome<Item> {
  item: Item;
  text: string;
  hasFailed: boolean;
}

/** Reads a list to its end, or to just past `most` items. */
export async function collect<Item>(
  readPage: (after: string | undefined) => Promise<{ items: Item[]; next: string | undefined }>,
  most = MOST_ITEMS,
): Promise<Item[]> {
  const all: Item[] = [];
  let after: string | undefined;
  do {
    const { items, next } = await readPage(after);
    all.push(...items);
    after = next;
  } while (after !== undefined && all.length <= most);
  return all;
}

/** Does an operation to each item, until it is told to stop or the server stops answering. */
export async function runBatch<Item>(
  operation: Operation<Item>,
  items: readonly Item[],
  {
    reason,
    signal,
    report,
  }: { reason: string | undefined; signal: AbortSignal; report: (outcome: Outcome<Item>) => void },
): Promise<void> {
  const lanes = new Map<unknown, Item[]>();
  for (const item of items) {
    const lane = operation.laneOf?.(item) ?? item;
    if (lanes.has(lane)) lanes.get(lane)!.push(item);
    else lanes.set(lane, [item]);
  }
  const waiting = lanes.values();
  let isCutOff = false;
  const work = async (): Promise<void> => {
    for (const lane of waiting) {
      for (const item of lane) {
        if (signal.aborted || isCutOff) return;
        try {
          report({ item, text: await operation.run(item, reason), hasFailed: false });
        } catch (error) {
          isCutOff ||= isPassing(error);
          const wasDone = error instanceof ServerError && error.code === 'already-applied';
          report({ item, text: messageOf(error), hasFailed: !wasDone });
        }
      }
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}
