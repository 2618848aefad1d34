import { once } from 'node:events';
import { copyFileSync, mkdirSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ROOT, readManifest, run } from '../workspace.js';

/** Stands in for the registry of the `@vertep` scope, and records what it is asked for. */
export async function startScopeRegistry() {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(decodeURIComponent(request.url));
    response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

/**
 * Offers the workspace's sqlite3 binary to sqlite3's install script, as a local prebuild. Where that script
 * cannot download one, each install would otherwise compile for minutes. Returns the setting that names it.
 */
export function shareSqliteBinary(folder) {
  const sqlite3 = realpathSync(join(ROOT, 'packages/tiramemsu-ts/node_modules/sqlite3'));
  const { version, binary } = readManifest(sqlite3);
  const nameOf = (napi) =>
    join(folder, `sqlite3-v${version}-napi-v${napi}-${process.platform}-${process.arch}.tar.gz`);
  const [first, ...others] = binary.napi_versions.map(nameOf);
  mkdirSync(folder);
  run('tar', ['-czf', first, 'build/Release/node_sqlite3.node'], { cwd: sqlite3 });
  for (const other of others) copyFileSync(first, other);
  return { npm_config_sqlite3_local_prebuilds: folder };
}
