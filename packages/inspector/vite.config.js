import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/page',
  // The page may be mounted under any path.
  base: './',
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  build: {
    outDir: '../../dist/page',
    emptyOutDir: true,
    assetsDir: '',
    // The Content Security Policy allows nothing inline.
    assetsInlineLimit: 0,
    modulePreload: false,
    // The page takes only `Address` from the runtime, but following its imports would copy in the SPARQL engine.
    rolldownOptions: { external: ['oxigraph'] },
    license: { fileName: 'licenses.txt' },
  },
});
