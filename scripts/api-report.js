// Compares the built packages' public API with docs/api/. With --write, rewrites docs/api/ instead.
// Either way, an export with no doc comment fails.
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, posix, sep } from 'node:path';
import ts from 'typescript';
import { ROOT, publicPackages } from './workspace.js';

const REPORTS = join(ROOT, 'docs/api');

const packages = publicPackages();
const entriesOf = ({ name, folder, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([, target]) => target.types)
    .map(([subpath, { types }]) => ({ specifier: posix.join(name, subpath), file: join(folder, types) }));

const program = ts.createProgram(
  packages.flatMap(entriesOf).map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, types: [], noLib: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

function ownerOf({ declarations }) {
  const file = declarations?.[0].getSourceFile().fileName;
  return packages.find(({ folder }) => file?.startsWith(join(folder, 'dist') + sep));
}

function print({ declarations }) {
  return declarations
    .map((node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node))
    .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile()))
    .join('\n')
    .replace(/^(export )?(declare )?/gm, '')
    .replace(/^ +(#private|private .*);\n/gm, '');
}

/** The plain types that a declaration mentions. A change to one of them breaks users, exported or not. */
function typesIn(node, found) {
  if (ts.isIdentifier(node)) {
    const named = checker.getSymbolAtLocation(node);
    const symbol = named && resolved(named);
    if (symbol?.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias)) found.push(symbol);
  }
  ts.forEachChild(node, (child) => void typesIn(child, found));
  return found;
}

function exportsOf({ file }) {
  const source = program.getSourceFile(file);
  if (!source) throw new Error(`${file} is missing. Run npm run build first.`);
  return checker.getExportsOfModule(checker.getSymbolAtLocation(source)).sort(byName);
}

function describeExport(symbol, found) {
  const target = resolved(symbol);
  const owner = ownerOf(target);
  // The name of a module is its path on this machine.
  if (target.flags & ts.SymbolFlags.ValueModule)
    return `export namespace ${symbol.name} {\n${checker.getExportsOfModule(target).sort(byName).map(resolved).map(print).join('\n')}\n}`;
  const rename = target.name === symbol.name ? symbol.name : `${target.name} as ${symbol.name}`;
  if (owner !== found) return `export { ${rename} } from '${owner?.name ?? 'a dependency'}';`;
  return target.name === symbol.name ? `export ${print(target)}` : `export { ${rename} };\n${print(target)}`;
}

function reportOf(found) {
  const exported = new Set(entriesOf(found).flatMap(exportsOf).map(resolved));
  const reached = new Set([...exported].filter((symbol) => ownerOf(symbol) === found));
  for (const { declarations } of reached) {
    for (const symbol of declarations.flatMap((node) => typesIn(node, []))) {
      if (ownerOf(symbol) === found) reached.add(symbol);
    }
  }
  const hidden = [...reached].filter((symbol) => !exported.has(symbol)).sort(byName);
  const sections = entriesOf(found).map((entry) => [
    `// ${entry.specifier}`,
    ...exportsOf(entry).map((symbol) => describeExport(symbol, found)),
  ]);
  if (hidden.length > 0)
    sections.push(['// Not exported, but part of the types above', ...hidden.map(print)]);
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

const reports = new Map(packages.map((found) => [`${basename(found.folder)}.txt`, reportOf(found)]));

if (process.argv.includes('--write')) {
  rmSync(REPORTS, { recursive: true, force: true });
  mkdirSync(REPORTS);
  for (const [file, text] of reports) writeFileSync(join(REPORTS, file), text);
} else {
  const committed = (file) =>
    existsSync(join(REPORTS, file)) ? readFileSync(join(REPORTS, file), 'utf8') : '';
  const files = new Set([...reports.keys(), ...readdirSync(REPORTS)]);
  const changed = [...files].filter((file) => committed(file) !== reports.get(file));
  if (changed.length > 0) {
    console.error(`The public API differs from docs/api/: ${changed.join(', ')}`);
    console.error('Run `npm run api`, and read `git diff docs/api` for changes that would break users.');
    process.exitCode = 1;
  }
}

const undocumented = packages
  .flatMap(entriesOf)
  .flatMap(exportsOf)
  // The compiler gives no comment for `export * as name`.
  .filter((symbol) => !(resolved(symbol).flags & ts.SymbolFlags.ValueModule))
  .filter((symbol) => resolved(symbol).getDocumentationComment(checker).length === 0);
if (undocumented.length > 0) {
  console.error(`These exports have no doc comment: ${undocumented.map(({ name }) => name).join(', ')}`);
  process.exitCode = 1;
}
