// Finds the import cycles between folders, for .dependency-cruiser.cjs. Its own folder scope counts a folder's
// subfolders as part of it, and so misses a cycle between a subfolder and the files beside it.
const { readFileSync, readdirSync } = require('node:fs');
const { posix, sep } = require('node:path');
const { preProcessFile } = require('typescript');

/** Each relative import under a folder, type imports included, as a pair of paths. */
function importsUnder(root) {
  return readdirSync(root, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => posix.join(root, name.replaceAll(sep, '/')))
    .flatMap((file) =>
      preProcessFile(readFileSync(file, 'utf8'))
        .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
        .map(({ fileName }) => [file, posix.join(posix.dirname(file), fileName)]),
    );
}

/**
 * The two sides of an import, in the deepest folder that holds both. A side is `folder/sub/`, with all that is
 * under it, or `folder/*`, for the files directly in the folder. A package's entry point is a side of its own.
 */
function sidesOf(paths, root) {
  const [from, to] = paths.map((file) => posix.dirname(file).split('/'));
  let depth = 0;
  while (depth < from.length && from[depth] === to[depth]) depth++;
  return [from, to].map((folders, index) => {
    if (paths[index].replace(/\.\w+$/, '') === `${root}/index`) return `${root}/index.ts`;
    return `${folders.slice(0, depth + 1).join('/')}/${folders.length > depth ? '' : '*'}`;
  });
}

function patternOf(side) {
  const escaped = side.replaceAll('.', '\\.');
  return `^${escaped.replace(/\/src\/\*$/, '/src/(?!index\\.ts$)*').replace(/\*$/, '[^/]+$')}`;
}

/** The imports that are part of a cycle, as `{ from, to }` patterns of paths. `root` is a package's `src`. */
module.exports = function folderCycles(root) {
  const targets = new Map();
  for (const [from, to] of importsUnder(root).map((paths) => sidesOf(paths, root))) {
    if (from !== to) targets.set(from, new Set(targets.get(from)).add(to));
  }
  const leadsTo = (start, goal) => {
    const reached = new Set([start]);
    for (const side of reached) for (const next of targets.get(side) ?? []) reached.add(next);
    return reached.has(goal);
  };
  return [...targets].flatMap(([from, all]) =>
    [...all].filter((to) => leadsTo(to, from)).map((to) => ({ from: patternOf(from), to: patternOf(to) })),
  );
};
