import { OnFirstUse } from '../state/on-first-use.js';
import { withSaving } from '../turn/saving.js';

/** The code that plans a migration. Replaying one needs none of it. */
export const planner = new OnFirstUse(() => withSaving(import('./plan.js')));
