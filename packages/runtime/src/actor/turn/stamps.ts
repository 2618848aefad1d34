import type { Message } from '@vertep/store';
import type { AgendaItem } from '../state/agenda.js';
import { Hash } from '../state/hash.js';
import type { ActorState } from '../state/state.js';
import type { EntryDetail } from './detail.js';

// A restore or an erasure has an actor use its positions again. So an id that leaves the actor ends in a stamp of its
// cause and its content. Time is left out, so that the same input, given again later, leads to the same ids.

/** A stamp need only tell apart the few ids that ever share an address and a position. */
const STAMP_LENGTH = 8;

/** The stamp of a list of texts. */
export function stampOf(...texts: (string | undefined)[]): string {
  const hash = Hash.begin();
  for (const text of texts) hash.text(text);
  return hash.finish().slice(0, STAMP_LENGTH);
}

/** The stamp of what began a turn: its input, the data of a `spawn`, or the actor that a fork or migration gives. */
export function causeOf(
  input: Message | undefined,
  earlier: string | undefined,
  detail: EntryDetail | undefined,
): string {
  return stampOf(input?.messageId, input?.name, input?.payload, earlier, detail?.data, detail?.after);
}

/** The id of a timer, a send to oneself or a job's report is only a position, so what brought it about counts too. */
export function earlierCauseOf(
  state: ActorState,
  item: AgendaItem | undefined,
  detail: EntryDetail | undefined,
): string | undefined {
  if (detail?.job) return state.children?.get(detail.job.path)?.key;
  // Each occurrence of a reminder is a cause of its own.
  return item?.action.kind === 'remind' ? `${item.cause} ${item.dueAtMs}` : item?.cause;
}
