export { PostgresBackend, type PostgresOptions } from './backend.js';
export { enqueue, type EnqueueOptions, type EnqueueReceipt, type SqlClient } from './enqueue.js';
