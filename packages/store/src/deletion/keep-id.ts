import { type KeptIds, splitId } from './kept-ids.js';

/** Adds the id of an entry to those of the entries before it. */
export function keepId(kept: KeptIds[], messageId: string, position: number, untilMs: number | null): void {
  const [stem, last] = splitId(messageId);
  const run = kept.at(-1);
  if (run?.stem === stem && run.last === last - 1 && run.position === position - 1 && run.untilMs === untilMs)
    Object.assign(run, { last, position, count: run.count + 1 });
  else kept.push({ stem, last, count: 1, position, untilMs });
}
