export { compile } from './compile.js';
export { ecmascript } from './ecmascript.js';
