import { VertepError, messageOf } from '@vertep/core';

type Section = Record<string, string>;
type Manifest = Partial<Record<'scripts' | 'dependencies' | 'devDependencies', Section>>;

const SCRIPTS = {
  start: 'jiti service/serve.ts',
  test: 'jiti service/order.test.ts',
  typecheck: 'tsc -p service',
};

/** Vertep is never among them: its name on the registry is someone else's. */
const LIBRARIES = {
  dependencies: { jiti: '^2.7.0', valibot: '^1.0.0' },
  devDependencies: { '@types/node': '^20.19.0', typescript: '~6.0.3' },
};

/** What `npm init` writes where there is no test. */
const NO_TEST = 'echo "Error: no test specified" && exit 1';

/** The names under which a project has the starter's scripts. */
export type ScriptNames = Record<keyof typeof SCRIPTS, string>;

/**
 * Adds the starter's scripts and libraries to the text of a package.json, in that text's own layout. What it
 * has stays: a script whose name is taken goes under `service:NAME`.
 */
export function withStarter(text: string, file: string): { text: string; scripts: ScriptNames } {
  const manifest = parse(text, file);
  const before = JSON.stringify(manifest);
  const scripts = (manifest.scripts ??= {});
  if (scripts['test'] === NO_TEST) delete scripts['test'];
  const names = Object.entries(SCRIPTS).map(([usual, command]) => {
    const name = (scripts[usual] ?? command) === command ? usual : `service:${usual}`;
    scripts[name] ??= command;
    return [usual, name];
  });
  const present = { ...manifest.dependencies, ...manifest.devDependencies };
  for (const section of ['dependencies', 'devDependencies'] as const) {
    for (const [name, range] of Object.entries(LIBRARIES[section]))
      if (!(name in present)) (manifest[section] ??= {})[name] = range;
  }
  return {
    text: JSON.stringify(manifest) === before ? text : inLayoutOf(text, manifest),
    scripts: Object.fromEntries(names) as ScriptNames,
  };
}

function parse(text: string, file: string): Manifest {
  const refuse = (why: string): Error => new VertepError('invalid-manifest', `${file} ${why}`);
  const isObject = (value: unknown): boolean => Object(value) === value && !Array.isArray(value);
  let manifest: Manifest;
  try {
    manifest = JSON.parse(text.replace(/^\uFEFF/, '')) as Manifest;
  } catch (error) {
    throw refuse(`is not JSON in UTF-8: ${messageOf(error)}`);
  }
  if (!isObject(manifest)) throw refuse('must hold an object.');
  for (const section of ['scripts', 'dependencies', 'devDependencies'] as const)
    if (!isObject(manifest[section] ?? {})) throw refuse(`must have an object as \`${section}\`.`);
  return manifest;
}

function inLayoutOf(text: string, manifest: Manifest): string {
  const json = `${JSON.stringify(manifest, null, /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2)}\n`;
  return text.includes('\r\n') ? json.replaceAll('\n', '\r\n') : json;
}
