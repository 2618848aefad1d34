import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const packages = fileURLToPath(new URL('packages', import.meta.url));

export default defineConfig({
  resolve: {
    // Tests run against the sources. Only those that start a process need a build.
    alias: [
      { find: /^vertep$/, replacement: `${packages}/vertep/src/index.ts` },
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
