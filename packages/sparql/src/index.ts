export type * from './source.js';
export { copyQuad, matchesPattern, termKey } from './terms.js';
