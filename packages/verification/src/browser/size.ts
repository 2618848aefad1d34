import { BUNDLE_TARGET_BYTES, measureBundle } from './bundle.js';

const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
const { minifiedBytes, gzippedBytes } = await measureBundle();

console.log(
  `Runtime, SCXML reader, datamodel, store and link: ${kB(minifiedBytes)} minified, ${kB(gzippedBytes)} gzipped.`,
);
console.log(`The target is ${kB(BUNDLE_TARGET_BYTES)} gzipped.`);
