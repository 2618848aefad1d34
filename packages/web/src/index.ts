export {
  type ConnectOptions,
  type LinkStatus,
  type WebSocketLink,
  connectWebSocket,
} from './link/connect.js';
export { IndexedDbStore } from './store/indexed-db-store.js';
