// What the size of the browser bundle covers. The runtime brings in the datamodel.
export { Address, createNode } from '@vertep/runtime';
export { readScxml } from '@vertep/scxml';
export { IndexedDbStore, connectWebSocket } from '@vertep/web';
