// What only a node needs that has a handler, or asks a worker. It is loaded when the first one is registered or asked.
export { JobResults } from './job-results.js';
export { Pools } from './pools.js';
