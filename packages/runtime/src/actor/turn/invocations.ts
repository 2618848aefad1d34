// What starts, supervises and ends invoked actors. `invoking` loads it.
export { runningJobs } from '../state/invokes.js';
export { childOf, isOvertaken, poisonChild, takeReport } from './child-input.js';
export { cancelChild, finishChild, invokeChild, runChild } from './children.js';
export { putInvocationJob } from './invocation-jobs.js';
