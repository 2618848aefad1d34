import { omitHtmlEntities } from '@vertep/web';
import { BUNDLE_TARGET_BYTES, measureBundle } from './bundle.js';

const kB = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
const builds = { 'No plugin': [], 'With omitHtmlEntities()': [omitHtmlEntities()] };

console.log(
  `Runtime, SCXML reader, datamodel, store and link. The target is ${kB(BUNDLE_TARGET_BYTES)} gzipped.`,
);
for (const [name, plugins] of Object.entries(builds)) {
  const { minifiedBytes, gzippedBytes } = await measureBundle(plugins);
  console.log(`${name}: ${kB(minifiedBytes)} minified, ${kB(gzippedBytes)} gzipped`);
}
