import { OnFirstUse } from '../state/on-first-use.js';

/** The code for the turns of charts that invoke. `loadChartCode` loads it. */
export const invoking = new OnFirstUse(() => import('./invocations.js'));
