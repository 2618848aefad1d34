export type * from './saved-session.js';
export {
  activeStates,
  completeConfiguration,
  deferredDescriptors,
  isRequestOpen,
  moveSession,
} from './session.js';
export { restoreSession, saveSession, variablesOf } from './snapshot.js';
export { advance, cancelSession, start, step, type StepResult } from './step.js';
export { copyData } from './deep-copy.js';
