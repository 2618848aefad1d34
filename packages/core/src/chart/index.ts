export type * from './actions.js';
export * from './diagnostic.js';
export type * from './model.js';
export * from './sources.js';
