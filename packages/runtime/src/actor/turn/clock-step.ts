import type { AgendaItem } from '../state/agenda.js';
import type { Draft } from './draft.js';
import { planTick } from './reminders.js';

/**
 * The entry is older than the one before, whose clock ran ahead. What was due at once stays so, and reminders tick by
 * the present clock. Other timers keep their due times: if it is the present clock that is wrong, they must not fire early.
 * @param input The entry's own item, which is left alone.
 */
export function followClockBack(draft: Draft, input: AgendaItem | undefined): void {
  const { agenda } = draft.state;
  for (const item of agenda?.toArray() ?? []) {
    if (item === input || item.dueAtMs <= draft.time) continue;
    if (!item.delayed) {
      agenda!.remove(item);
      agenda!.add({ ...item, dueAtMs: draft.time });
    } else if (item.action.kind === 'remind') {
      draft.cancel([item]);
      planTick(draft, item, item.action.schedule, item.dueAtMs);
    }
  }
}
