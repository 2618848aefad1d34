export { websocketResolver } from '@vertep/link';
export {
  type ConnectOptions,
  type LinkStatus,
  type WebSocketLink,
  connectWebSocket,
} from './link/connect.js';
export { IndexedDbStore, type IndexedDbOptions } from './indexed-db-store.js';
