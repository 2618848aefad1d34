// The code that runs jobs and waits for their results. A node loads it when a handler is first registered, or
// a worker is first asked.
export { JobResults } from './job-results.js';
export { Pools } from './pools.js';
