// What deletes in the background. `Upkeep` loads it on first use.
export { finishAbandoned } from './erasures.js';
export { Retention } from './retention.js';
