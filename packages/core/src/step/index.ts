export type * from './effects.js';
export * from './input.js';
export type * from './saved-session.js';
