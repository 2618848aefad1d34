export { TiramemsuBackend, type TiramemsuBackendOptions } from './backend/backend.js';
export type { ShardView, TiramemsuShard } from './backend/shard.js';
export { StoreRefusedError } from './file/errors.js';
export type { StoreLogger } from './file/logger.js';
export type { TiramemsuOptions } from './file/store-file.js';
export type { TransactionPage, TransactionRecord } from './file/transactions.js';
export type { GraphState } from './state/current-state.js';
export type { StateCause, StateStatement } from './history/state-history.js';
export type { Moment } from './statements/cut.js';
export type { StatementStore } from './statements/statement-store.js';
export {
  type AssertOptions,
  type Fact,
  type Lifetime,
  type Statement,
  StatementError,
} from './statements/statement.js';
export { Tiramemsu } from './statements/tiramemsu.js';
export type { Correction, Transaction } from './statements/transaction.js';
export type { GraphView, View } from './statements/view.js';
