export type { XStateJobOptions } from './engine.js';
export { type XStateOptions, fromXState } from './from-xstate.js';
export { type XStateJob, jobOf } from './jobs/remote.js';
export { toXStateSnapshot } from './to-snapshot.js';
export type { XStateChart, XStateMachine } from './types.js';
