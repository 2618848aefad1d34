export type { Greeting, LinkTerms } from './frames.js';
export { Link, type LinkHost } from './link.js';
export { LinkTransport } from './link-transport.js';
export { coveringNames, websocketResolver } from './routing.js';
