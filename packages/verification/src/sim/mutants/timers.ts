import { type Mutant, changeEntries, changeWrites } from './mutant.js';

/** Bugs in timers. A node's agenda has no port, so the first two make the journal and the agenda differ from the other side. */
export const TIMER_BUGS: readonly Mutant[] = [
  {
    name: 'a timer that the journal cancels stays on the agenda',
    check: 'cancelled-timer',
    workloads: ['timers'],
    connection: (storage) =>
      changeEntries(storage, ({ timers, cancelled }) => ({
        cancelled: cancelled.length > 0 ? [...cancelled, ...timers.map(({ id }) => id)] : cancelled,
      })),
  },
  {
    name: 'a timer fires before the time that the journal gives it',
    check: 'early-timer',
    workloads: ['timers'],
    connection: (storage) =>
      changeEntries(storage, ({ timers }) => ({
        timers: timers.map((timer) => ({ ...timer, dueAtMs: timer.dueAtMs + 20 })),
      })),
  },
  {
    name: 'timers are left out of the wake index after a cancel',
    check: 'progress',
    workloads: ['timers'],
    connection: (storage) =>
      changeWrites(storage, ({ entries = [], putTasks }) =>
        entries.some(({ cancelled }) => cancelled.length > 0)
          ? { putTasks: putTasks?.filter(({ kind }) => kind !== 'timer') }
          : {},
      ),
  },
];
