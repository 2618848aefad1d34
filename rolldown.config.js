// Node spends longer finding and linking a small module than running it. So after tsc, a package that every
// program loads joins its own modules into its entry points. Dependencies and sibling packages stay imports.
import { readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entryPoints = Object.values(exports).flatMap((target) => target.default ?? []);

export default {
  input: Object.fromEntries(entryPoints.map((path) => [path.slice('./dist/'.length, -'.js'.length), path])),
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  output: { dir: 'dist', chunkFileNames: 'chunks/[name].js', minifyInternalExports: false },
};
