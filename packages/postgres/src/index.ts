export { PostgresBackend, type PostgresOptions } from './backend/postgres-backend.js';
export { enqueue, type EnqueueOptions, type EnqueueReceipt, type SqlClient } from './journal/enqueue.js';
export { copyStore, type CopyOptions } from './copy/copy-store.js';
export type { CopyReport } from './copy/verify-copy.js';
