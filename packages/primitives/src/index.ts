export { codeUnitAt } from './code-unit.js';
export { countWhile } from './count-while.js';
export { fnv1a } from './fnv1a.js';
