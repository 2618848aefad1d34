// npm run stores [-- <folder>]: writes the stores of a release, for later releases to open. The folder is that of the
// release's built `vertep` package, by default the one here. A store that has been written is never replaced.
import { deepStrictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Storage } from 'vertep';
import { startPostgres } from '../programs/postgres.js';
import { addressesIn, asJson, readReplayed, readStored, readViews } from './cases/answers.js';
import { nodeOn, runOn } from './cases/run-on.js';
import { CASES_START_MS, writeCases } from './cases/write-cases.js';
import type { Release } from './cases/release.js';
import { writeSampleStore } from './sample-store.js';

// Under the first rules, some routes from a date to text follow the host's zone.
process.env.TZ = 'UTC';

const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
const home = resolve(process.argv[2] ?? join(PACKAGE, '../vertep'));
const release = (await import(pathToFileURL(join(home, 'dist/index.js')).href)) as Release;
const { version } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8')) as { version: string };

async function withStorage<S extends Storage, Result>(
  opening: Promise<S>,
  use: (storage: S) => Promise<Result>,
): Promise<Result> {
  await using storage = await opening;
  return await use(storage);
}

function dump(url: string): string {
  // Older releases of psql do not know these two commands.
  return execFileSync('pg_dump', ['--no-owner', url], { encoding: 'utf8' }).replace(
    /^\\(un)?restrict .*\n/gm,
    '',
  );
}

async function writeSample(folder: string, url: string): Promise<void> {
  const write = (storage: Storage): Promise<void> => writeSampleStore(release, storage);
  await withStorage(release.PostgresBackend.open(url), write);
  await withStorage(release.TiramemsuBackend.open(join(folder, 'tiramemsu'), { shards: 2 }), write);
  writeFileSync(join(folder, 'postgres.sql'), dump(url));
}

async function readActors(storage: Storage): Promise<unknown> {
  await using node = nodeOn(release, storage, console);
  const actors: Record<string, unknown> = {};
  for (const address of await addressesIn(node)) {
    actors[address] = {
      stored: await readStored(node, address),
      replayed: await readReplayed(node, address),
    };
  }
  return asJson(release, actors);
}

async function writeCasesWithAnswers(folder: string, url: string): Promise<void> {
  const { shell } = release.Shell.virtualTime(CASES_START_MS);
  const opening = release.TiramemsuBackend.open(join(folder, 'tiramemsu'), {
    shards: 2,
    now: () => shell.now(),
  });
  const [actors, history] = await withStorage(opening, async (storage) => {
    await writeCases(release, storage, shell);
    return [await readActors(storage), await readViews(storage)];
  });
  const afterwards = await withStorage(release.PostgresBackend.open(url), async (storage) => {
    await writeCases(release, storage, release.Shell.virtualTime(CASES_START_MS).shell);
    deepStrictEqual(await readActors(storage), actors);
    writeFileSync(join(folder, 'postgres.sql'), dump(url));
    await using node = nodeOn(release, storage, console);
    return await runOn(release, node);
  });
  const answers = {
    nodeMajor: parseInt(process.versions.node),
    actors,
    ...(asJson(release, { history, afterwards }) as object),
  };
  writeFileSync(join(folder, 'answers.json'), `${JSON.stringify(answers)}\n`);
}

for (const [name, write] of [
  ['.', writeSample],
  ['cases', writeCasesWithAnswers],
] as const) {
  const folder = join(PACKAGE, 'test/stores', version, name);
  if (existsSync(join(folder, 'tiramemsu'))) continue;
  mkdirSync(folder, { recursive: true });
  await using server = await startPostgres();
  await write(folder, server.url);
  console.log(`Wrote ${folder}`);
}
