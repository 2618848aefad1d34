export { checkOptions, checkText, hasMethods, invalidArgument } from './arguments.js';
export * from './chart/index.js';
export type * from './datamodel/datamodel.js';
export * from './errors.js';
export * from './limits.js';
export * from './step/index.js';
export * from './values/index.js';
