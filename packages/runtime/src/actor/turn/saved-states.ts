// What saves an actor's whole state, or gives it a saved one. `saving` loads it.
export { parseSaved, versionsIn } from '../state/saved.js';
export { openSnapshotInSteps, snapshotInSteps, stateOfSnapshotInSteps } from '../state/snapshot.js';
export { adopt } from './adopt.js';
export { contentOfSend, lineOf } from './heirs.js';
export { askAgain, keepEarlierId, passOnInheritance } from './inherited.js';
