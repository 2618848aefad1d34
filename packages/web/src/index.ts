export { websocketResolver } from '@vertep/link';
export {
  type ConnectOptions,
  type LinkStatus,
  type WebSocketLink,
  connectWebSocket,
} from './link/connect.js';
export { IndexedDbStore, type IndexedDbOptions } from './store/indexed-db-store.js';
