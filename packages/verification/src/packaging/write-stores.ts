// npm run stores: writes the sample store of the present release, for later releases to open.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PostgresBackend, TiramemsuBackend } from 'vertep';
import { startPostgres } from '../programs/postgres.js';
import { writeSampleStore } from './sample-store.js';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));

async function writeTiramemsu(directory: string): Promise<void> {
  const storage = await TiramemsuBackend.open(directory, { shards: 2 });
  await writeSampleStore(storage);
  await storage.close();
}

async function dumpPostgres(): Promise<string> {
  const server = await startPostgres();
  try {
    const storage = await PostgresBackend.open(server.url);
    await writeSampleStore(storage);
    await storage.close();
    const dump = execFileSync('pg_dump', ['--no-owner', server.url], { encoding: 'utf8' });
    // Older releases of psql do not know these two commands.
    return dump.replace(/^\\(un)?restrict .*\n/gm, '');
  } finally {
    await server.stop();
  }
}

const manifest = readFileSync(join(PACKAGE, '../vertep/package.json'), 'utf8');
const folder = join(PACKAGE, 'test/stores', (JSON.parse(manifest) as { version: string }).version);
const dump = await dumpPostgres();
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'postgres.sql'), dump);
await writeTiramemsu(join(folder, 'tiramemsu'));
console.log(`Wrote ${folder}`);
