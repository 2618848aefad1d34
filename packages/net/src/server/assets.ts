import type { Settings } from '../http/options.js';

/** The file of the page at a path below the base path, if there is one. */
export function assetResponse(path: string, { assets, basePath }: Settings): Response | undefined {
  const asset = assets?.get(path.slice(1) || 'index.html');
  if (!asset) return undefined;
  // The page's links are relative, so its own address must end in a slash.
  if (path === '') return new Response(null, { status: 308, headers: { location: `${basePath}/` } });
  return new Response(asset.body, {
    headers: { 'content-type': asset.contentType, 'cache-control': 'no-cache' },
  });
}
