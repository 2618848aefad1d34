// The names that the manual shows. The types of other options and results are in entries/types.ts.
export { ClusterError, LinkError, joinCluster, type Cluster } from '@vertep/cluster';
export {
  ChartError,
  LimitError,
  ValueError,
  VertepError,
  decodeValue,
  encodeValue,
  formatDiagnostic,
  registerCodec,
  start,
  step,
  toJson,
  type Chart,
  type Diagnostic,
} from '@vertep/core';
export { hostDocuments, type SharedDocument, type SharedDocuments } from '@vertep/crdt';
export {
  createIdentity,
  federate,
  readIdentity,
  retireOldKeys,
  rotateKey,
  serveRelay,
} from '@vertep/didcomm';
export { compile } from '@vertep/ecmascript';
export { chartToMermaid, chartToSvg, inspectorAssets } from '@vertep/inspector';
export { websocketResolver } from '@vertep/link';
export {
  HttpError,
  createHandler,
  enableBasicHttp,
  serve,
  serveWebSocket,
  type HttpServer,
} from '@vertep/net';
export { OxigraphStore, SparqlEndpoint } from '@vertep/oxigraph';
export { PostgresBackend, copyStore, enqueue, type SqlClient } from '@vertep/postgres';
export { chartFromQuads, chartToQuads, chartVersion, namedNode, stateIri, writeTurtle } from '@vertep/rdf';
export {
  Address,
  AddressError,
  AskFailedError,
  AskTimeoutError,
  InUseError,
  InvalidEventError,
  LocalTransport,
  MemoryMailboxes,
  MigrateError,
  MissingVersionError,
  MovedError,
  NodeStateError,
  NonRetryableError,
  RegisterError,
  ReplayDivergenceError,
  RolledBackError,
  Shell,
  SimulatedCrashError,
  StoreMailboxes,
  UndeliverableError,
  UnmappedError,
  connectHandle,
  createNode,
  fnActor,
  openTelemetry,
  streamActor,
  type ActorRef,
  type ActorView,
  type DeadLetter,
  type EventsOf,
  type EventsOfChart,
  type FindQuery,
  type FoundActor,
  type HostedRef,
  type HostedType,
  type HostedView,
  type Job,
  type JobContext,
  type JobFailure,
  type JournalEntry,
  type Logger,
  type Migration,
  type Node,
  type NodeOptions,
  type Receipt,
  type Telemetry,
  type TypeOptions,
} from '@vertep/runtime';
export { writeScxml } from '@vertep/scxml';
export { MemoryStore, QueryError } from '@vertep/sparql';
export {
  CompactedError,
  ConflictError,
  CorruptionError,
  ErasedError,
  FencedError,
  InvalidWriteError,
  Projector,
  SplitStorage,
  StorageError,
  UnsupportedError,
  type ProjectionSource,
  type Storage,
} from '@vertep/store';
export { StatementError, StoreRefusedError, Tiramemsu, TiramemsuBackend } from '@vertep/tiramemsu-ts';
// A program that exports a setup, and emits declarations, needs a name for each of these.
export {
  copyOf,
  setup,
  type ActionScope,
  type AnyEvent,
  type ChartEvent,
  type ChartJobContext,
  type ChartScope,
  type Setup,
  type SetupChart,
} from '@vertep/typed';
export { fromXState, jobOf, toXStateSnapshot, type XStateChart } from '@vertep/xstate';
export { defineChart, writeYaml, type ChartDefinition, type TypedChart } from '@vertep/yaml';
export { loadChart, readScxml, readTurtle, readYaml } from './charts/index.js';
