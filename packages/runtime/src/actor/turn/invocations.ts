// What starts, supervises and ends invoked actors. `invoking` loads it.
export { runningJobs } from '../state/invokes.js';
export { cancelChild, finishChild, invokeChild, runChild } from './children.js';
export { putInvocationJob } from './invocation-jobs.js';
export { ownFailureOf, supervise } from './supervision.js';
