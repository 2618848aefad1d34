import { OnFirstUse } from '../state/on-first-use.js';

/** The code for the turns of charts that have an `engine`. The registry loads it with the first such chart. */
export const engines = new OnFirstUse(() => import('./engine-turn.js'));
