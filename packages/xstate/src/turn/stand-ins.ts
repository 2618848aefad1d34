import type { Fields, XActor, XEvent, XLogic } from '../machine/internals.js';
import type { JobKind } from '../machine/logic-kind.js';

/** The key of an event that gives a stand-in these fields of its snapshot. */
export const REPORTED = Symbol('reported');

/** What a callback's stand-in needs of its system. */
export interface Inboxes {
  keepForCallback(self: XActor, event: XEvent): void;
}

/** In a turn, these stand for the actors that run as jobs. They have the same snapshots, and start nothing. */
export const STAND_INS: Record<JobKind, XLogic> = {
  promise: standIn({}, false),
  callback: standIn({}, true),
  observable: standIn({ context: undefined }, false),
  events: standIn({ context: undefined }, false),
};

function standIn(fields: Fields, isCallback: boolean): XLogic {
  return {
    getInitialSnapshot: (_, input) => ({
      status: 'active',
      output: undefined,
      error: undefined,
      ...fields,
      input,
    }),
    transition(snapshot, event, { self }) {
      if (REPORTED in event) return { ...snapshot, ...(event[REPORTED] as Fields) };
      if (event.type === 'xstate.stop')
        return { ...snapshot, status: 'stopped', input: isCallback ? snapshot.input : undefined };
      if (isCallback) (self.system as Inboxes).keepForCallback(self, event);
      return snapshot;
    },
  };
}
