export type * from './actions.js';
export * from './blank.js';
export * from './check-chart.js';
export * from './diagnostic.js';
export type * from './model.js';
export * from './duration.js';
export * from './namespaces.js';
export * from './states.js';
