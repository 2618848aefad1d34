// What only a node with a handler needs. It is loaded when the first one is registered.
export { claimed, isSuspect, waiting } from './attempts.js';
export { Lease, Leases } from './leases.js';
export { Pool } from './pool.js';
export { Runner } from './runner.js';
