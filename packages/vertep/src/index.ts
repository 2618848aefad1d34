export type {
  Action,
  Chart,
  Diagnostic,
  Effect,
  Limits,
  Machine,
  ReadResult,
  Session,
  StartInput,
  StateNode,
  StepInput,
  StepResult,
} from '@vertep/core';
export {
  ChartError,
  LimitError,
  ValueError,
  VertepError,
  decodeValue,
  encodeValue,
  formatDiagnostic,
  start,
  step,
  toJson,
} from '@vertep/core';
export { compile } from '@vertep/ecmascript';
export type {
  Cluster,
  ClusterOptions,
  ClusterTimings,
  Departure,
  Member,
  ShardOwner,
  TlsMaterial,
} from '@vertep/cluster';
export { ClusterError, LinkError, joinCluster } from '@vertep/cluster';
export * from '@vertep/inspector';
export * from '@vertep/net';
export * from '@vertep/oxigraph';
export * from '@vertep/postgres';
export {
  chartFromQuads,
  chartToQuads,
  chartVersion,
  literal,
  namedNode,
  quad,
  stateIri,
  vt,
  writeTurtle,
} from '@vertep/rdf';
export * from '@vertep/runtime';
export { writeScxml } from '@vertep/scxml';
export { QueryError, type QueryOptions, type QueryResult } from '@vertep/sparql';
export type { FencingToken, GraphStore, JournalStore, Message, Storage } from '@vertep/store';
export {
  ConflictError,
  CorruptionError,
  FencedError,
  InvalidWriteError,
  MemoryStore,
  Projector,
  SplitStorage,
  StorageError,
  UnsupportedError,
} from '@vertep/store';
export * from '@vertep/tiramemsu-ts';
export { type ChartDefinition, type TypedChart, defineChart, writeYaml } from '@vertep/yaml';
export * from './charts/index.js';
