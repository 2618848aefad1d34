// What runs a typed chart's code. `typedCode` loads it.
export { functionsDatamodel } from '@vertep/core';
