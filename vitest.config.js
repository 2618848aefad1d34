import { renameSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

/** A thread cannot load TypeScript. So a test that needs the query thread gets its script bundled from the sources. */
const queryThread = {
  name: 'query-thread',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith('/sparql/src/threads/worker-script.ts')) return undefined;
    const { output } = await build({
      input: `${packages}/sparql/src/threads/worker.ts`,
      tsconfig: `${packages}/../tsconfig.json`,
      platform: 'node',
      external: /^(oxigraph$|@traqula\/)/,
      output: { codeSplitting: false },
      write: false,
    });
    const script = `${packages}/sparql/node_modules/query-thread.mjs`;
    // Another run of the tests may be reading it.
    writeFileSync(`${script}.${process.pid}`, output[0].code);
    renameSync(`${script}.${process.pid}`, script);
    return `export const workerScript = () => ${JSON.stringify(script)};`;
  },
};

export default defineConfig({
  plugins: [queryThread],
  resolve: {
    // Tests run against the sources. Only those that start a process need a build.
    alias: [
      { find: /^vertep$/, replacement: `${packages}/vertep/src/index.ts` },
      { find: /^vertep\/([\w-]+)$/, replacement: `${packages}/vertep/src/entries/$1.ts` },
      { find: /^@vertep\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@vertep\/([\w-]+)\/([\w-]+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'examples/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
