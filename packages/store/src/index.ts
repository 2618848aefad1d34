export * from './journal/status.js';
export * from './journal/errors.js';
export type * from './feeds/feed-store.js';
export * from './feeds/reading.js';
export * from './intake/address.js';
export * from './intake/errors.js';
export * from './intake/message.js';
export type * from './graph/graph-store.js';
export type * from './graph/query.js';
export type * from './journal/entry.js';
export type * from './journal/job-store.js';
export { type JobIdentity, newJobRow } from './journal/new-job.js';
export type * from './journal/journal-store.js';
export type * from './journal/write.js';
export * from './storage.js';
export * from './journal/check-write.js';
export * from './journal/cut-text.js';
export * from './journal/entry-codec.js';
export * from './journal/page-size.js';
export * from './journal/stamped.js';
export * from './journal/state-times.js';
export * from './journal/triage-store.js';
export * from './leases/roster.js';
export * from './leases/actor-scope.js';
export type * from './leases/lease-store.js';
export * from './search/index.js';
export type { RecordScanner } from './graph/record-scanner.js';
export * from './graph/state-columns.js';
export { warningOfFormat1 } from './graph/format-1.js';
export { journalQuadSource, type JournalReader } from './graph/journal-source.js';
export {
  DATA_NAMESPACE,
  entryIri,
  entryQuads,
  isStatePredicate,
  statePredicates,
  stateQuads,
  variablePredicate,
} from './graph/layout.js';
export { MemoryStore, type MemoryStoreOptions } from './memory/memory-store.js';
export type { ProjectionSource } from './projection/copy.js';
export type { ProjectionReport } from './projection/projection.js';
export { Projector, type FollowOptions, type ProjectorOptions } from './projection/projector.js';
export { SplitStorage, type SplitStorageOptions } from './projection/split-storage.js';
export type * from './copy-source.js';
export type * from './deletion/deletion-store.js';
export * from './deletion/address-hash.js';
export * from './deletion/keep-id.js';
export * from './deletion/kept-ids.js';
export * from './deletion/tombstones.js';
export * from './deletion/usage.js';
