import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { type OutputChunk, type Plugin, rolldown } from 'rolldown';

const PACKAGES = fileURLToPath(new URL('../../..', import.meta.url));

/** The most that a page with a node may have to load, gzipped. */
export const BUNDLE_TARGET_BYTES = 180_000;

const fromSources: Plugin = {
  name: 'from-sources',
  resolveId(id) {
    const [, name, folder = ''] = /^@vertep\/([\w-]+)(\/[\w-]+)?$/.exec(id) ?? [];
    return name ? `${PACKAGES}${name}/src${folder}/index.ts` : null;
  },
};

/** Bundles a module for a browser, from the sources, as `main.js` and a chunk for each lazy import. */
export async function bundleForBrowser(file: string): Promise<OutputChunk[]> {
  const bundle = await rolldown({
    input: { main: file },
    platform: 'browser',
    preserveEntrySignatures: 'allow-extension',
    plugins: [fromSources],
  });
  const { output } = await bundle.generate({ minify: true }).finally(() => bundle.close());
  return output.filter((each) => each.type === 'chunk');
}

/** What a page loads before its node runs. Chunks that only `import()` reaches do not count. */
export async function measureBundle(): Promise<{ minifiedBytes: number; gzippedBytes: number }> {
  const chunks = await bundleForBrowser(`${PACKAGES}verification/src/browser/measured.ts`);
  const eager = new Set(chunks.filter(({ isEntry }) => isEntry));
  const size = { minifiedBytes: 0, gzippedBytes: 0 };
  for (const { imports, code } of eager) {
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) eager.add(chunk);
    size.minifiedBytes += Buffer.byteLength(code);
    size.gzippedBytes += gzipSync(code, { level: 9 }).length;
  }
  return size;
}
