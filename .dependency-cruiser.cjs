const { existsSync, readdirSync } = require('node:fs');
const path = require('node:path');
const folderCycles = require('./scripts/folder-cycles.cjs');

/** Top to bottom. A package imports only from the rows below its own. */
const LAYERS = [
  ['bench'],
  ['verification'],
  ['vertep'],
  ['inspector'],
  ['crdt'],
  ['didcomm', 'xstate'],
  ['cluster'],
  ['net', 'web'],
  ['link'],
  ['runtime'],
  ['tiramemsu-ts', 'postgres', 'oxigraph'],
  ['sparql'],
  ['store'],
  ['typed'],
  ['scxml', 'yaml', 'rdf', 'ecmascript'],
  ['core'],
  ['primitives'],
];

/** The runtime's folders, top to bottom. */
const RUNTIME_LAYERS = ['node', 'drivers', 'activation', 'actor', 'common'];

/** These run in a browser unchanged. */
const PORTABLE = [
  'primitives',
  'core',
  'scxml',
  'yaml',
  'rdf',
  'ecmascript',
  'typed',
  'sparql',
  'store',
  'runtime',
  'link',
  'web',
];

/** Slow to load, so imported only by `await import()`. */
const HEAVY = 'node_modules/(oxigraph|pg|sqlite3)/';

const unplaced = readdirSync(path.join(__dirname, 'packages'), { withFileTypes: true }).find(
  (entry) => entry.isDirectory() && !LAYERS.flat().includes(entry.name),
);
if (unplaced) throw new Error(`packages/${unplaced.name} has no layer. Add it to LAYERS in ${__filename}.`);

const inside = (folders) => `^packages/(${folders.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...LAYERS.map((row, index) =>
      forbid(
        'imports-point-down',
        { path: inside(row) },
        { path: `${inside(LAYERS.slice(0, index + 1).flat())}src/`, pathNot: '^packages/$1/' },
      ),
    ),
    ...RUNTIME_LAYERS.slice(1).map((layer, index) =>
      forbid(
        'runtime-imports-point-down',
        { path: `^packages/runtime/src/${layer}/` },
        { path: `^packages/runtime/src/(${RUNTIME_LAYERS.slice(0, index + 1).join('|')})/` },
      ),
    ),
    ...LAYERS.flat()
      .map((name) => `packages/${name}/src`)
      .filter(existsSync)
      .flatMap(folderCycles)
      .map(({ from, to }) => forbid('no-cycles-between-folders', { path: from }, { path: to })),
    forbid(
      'siblings-by-package-name',
      { path: '^packages/([^/]+)/' },
      {
        path: '^packages/',
        pathNot: ['^packages/$1/', '/src/index\\.ts$', '/test-kit/index\\.ts$', '/vertep/src/entries/'],
      },
    ),
    forbid(
      'no-node-modules-in-portable-code',
      { path: inside(PORTABLE) },
      { dependencyTypes: ['core'], dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'heavy-modules-load-on-first-use',
      { pathNot: inside(['bench', 'verification']) },
      { path: HEAVY, dynamic: false, dependencyTypesNot: ['type-only', 'type-import'] },
    ),
    // It takes `peerDependenciesMeta` for an unknown list of dependencies, so an optional peer is `npm-no-pkg` too.
    forbid(
      'declared-dependencies-only',
      {},
      { dependencyTypes: ['npm-no-pkg', 'npm-unknown'], dependencyTypesNot: ['npm-peer'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    // The root tsconfig maps our package names to sources, so the check needs no build.
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
