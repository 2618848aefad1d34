import { OnFirstUse } from '../../actor/state/on-first-use.js';

/** The code that runs jobs, or waits for their results. */
export const running = new OnFirstUse(() => import('./running.js'));
