/**
 * What runs in a page or a web worker. The facade's root also holds the server's backends.
 * @module
 */
export { VertepError, registerCodec } from '@vertep/core';
export { type DocumentBinding, type SharedDocument, type SharedDocuments, hostDocuments } from '@vertep/crdt';
export {
  Address,
  type Node,
  NonRetryableError,
  connectHandle,
  createNode,
  fnActor,
  streamActor,
} from '@vertep/runtime';
export { readScxml } from '@vertep/scxml';
export { copyOf, setup } from '@vertep/typed';
export * from '@vertep/web';
export { fromXState, jobOf, toXStateSnapshot } from '@vertep/xstate';
export { defineChart, readYaml } from '@vertep/yaml';
