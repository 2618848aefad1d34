export { PostgresBackend, type PostgresOptions } from './backend.js';
export { enqueue, type EnqueueOptions, type EnqueueReceipt, type SqlClient } from './enqueue.js';
export { copyStore, type CopyOptions } from './copy/copy-store.js';
export type { CopyReport } from './copy/verify-copy.js';
