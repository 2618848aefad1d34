export { compile } from './compile.js';
export { ecmascript } from './ecmascript.js';
export { valueNamesOf } from './references/references.js';
