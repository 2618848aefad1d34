export { setup } from './setup.js';
export type { AnyEvent, ChartEvent, JobFailure } from './types/events.js';
export type { ActionScope, ChartJobContext, ChartScope } from './types/functions.js';
export type { Setup, SetupChart } from './types/setup.js';
export { changesBetween, located } from './calls/changes.js';
export { copyOf } from './copy-of.js';
