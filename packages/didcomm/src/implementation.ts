// All that needs the libraries. It loads on first use.
export { federate } from './federation/federate.js';
export { createIdentity, readIdentity, retireOldKeys, rotateKey } from './identity/identity.js';
export { serveRelay } from './relay/serve-relay.js';
