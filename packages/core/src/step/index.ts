export { compileWith, type Machine } from '../compile/machine.js';
export { matchesDescriptor } from '../configuration/descriptor.js';
export { reachableConfigurations } from '../configuration/reachable-configurations.js';
export { reachableStates } from '../configuration/reachable-states.js';
export type * from './effects.js';
export * from './input.js';
export type * from './saved-session.js';
export {
  activeStates,
  completeConfiguration,
  type Declaration,
  deferredDescriptors,
  isRequestOpen,
  type Session,
} from './session.js';
export { restoreSession, saveSession } from './snapshot.js';
export { advance, cancelSession, start, step, type StepResult } from './step.js';
