import { quote, type StateNode, type Transition } from '@vertep/core';
import type { Place } from '../tree/tree.js';
import type { Reading } from '../tree/reading.js';

/** The events of `after` entries, each with the place of its entry. An event is also the id of its timer. */
export type TimerEvents = Map<string, Place>;

/** The timers of each state that has been read, with those of the states inside it. */
const timersWithin = new WeakMap<StateNode, TimerEvents>();

const MEND = 'give the timer an `event` of its own';

/** Adds a timer's event, unless another timer that can run at the same time has it. */
export function addTimerEvent(reading: Reading, events: TimerEvents, event: string, at: Place): void {
  if (!events.has(event)) return void events.set(event, at);
  const message = `another timer that can run at the same time has the event ${quote(event)}, and one would cancel the other; ${MEND}`;
  reading.error(at, 'timer-collision', message);
}

/** Refuses a timer whose transition would take the events that another transition of its state is written for. */
export function checkHiddenTransitions(reading: Reading, timers: TimerEvents, others: Transition[]): void {
  if (timers.size === 0) return;
  for (const descriptor of others.flatMap(({ events }) => events)) {
    for (let end = descriptor.length; end > 0; end = descriptor.lastIndexOf('.', end - 1)) {
      const event = descriptor.slice(0, end);
      const at = timers.get(event);
      if (at === undefined) continue;
      const message = `the timer's event ${quote(event)} hides this state's transition on ${quote(descriptor)}; move that transition into \`after\`, or ${MEND}`;
      reading.error(at, 'timer-collision', message);
    }
  }
}

/** Refuses timers with one event in states that are active together. The state's children were checked before it. */
export function checkSharedTimers(reading: Reading, state: StateNode, own: TimerEvents): void {
  const all: TimerEvents = new Map(own);
  for (const child of state.states) {
    for (const [event, at] of timersWithin.get(child) ?? []) {
      if (state.kind === 'parallel' || own.has(event)) addTimerEvent(reading, all, event, at);
      else all.set(event, at);
    }
  }
  timersWithin.set(state, all);
}
