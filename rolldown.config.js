// Node spends longer finding and linking a small module than running it. So after tsc, a package that every
// program loads joins its own modules into its entry points. Siblings and most dependencies stay imports.
import { readFileSync, readdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';

/** Libraries that load with the facade and are small, or come as many files, or as CommonJS, which Node must scan for its exports. */
const JOINED =
  /^(@noble\/hashes|@xmldom\/xmldom|croner|fastest-levenshtein|saxes|tinyqueue|xmlchars|yaml)(\/|$)/;
/** Never packed, so each package that uses it holds a copy. */
const PRIMITIVES = '@vertep/primitives';
const LIBRARY_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const entryPoints = Object.values(readManifest('.').exports).flatMap((target) => target.default ?? []);

function noticeOf(folder) {
  const { name, version, license, author } = readManifest(folder);
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`${name} ${version}, ${license}, by ${(author?.name ?? author) || 'its authors'}`, ...texts].join(
    '\n\n',
  );
}

const licences = {
  name: 'licences',
  generateBundle() {
    const folders = new Set(
      Array.from(this.getModuleIds()).flatMap((id) => LIBRARY_FOLDER.exec(id)?.[0] ?? []),
    );
    const source = Array.from(folders, noticeOf).sort().join('\n\n');
    if (source) this.emitFile({ type: 'asset', fileName: 'licenses.txt', source });
  },
};

export default {
  input: Object.fromEntries(entryPoints.map((path) => [path.slice('./dist/'.length, -'.js'.length), path])),
  external: (id) => !id.startsWith('.') && !isAbsolute(id) && !JOINED.test(id) && id !== PRIMITIVES,
  plugins: [licences],
  output: {
    dir: 'dist',
    chunkFileNames: 'chunks/[name].js',
    minifyInternalExports: false,
    // Editors read the comments from the declarations.
    comments: { jsdoc: false },
  },
};
