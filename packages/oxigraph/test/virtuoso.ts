import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Whether Virtuoso is installed. If not, says how to get it, or throws under `VERTEP_REQUIRE_PROGRAMS=1`. */
export function hasVirtuoso() {
  if (!spawnSync('virtuoso-t', ['-?']).error) return true;
  const advice = 'Virtuoso is not installed. On Debian: apt-get install virtuoso-opensource-7-bin';
  if (process.env.VERTEP_REQUIRE_PROGRAMS === '1') throw new Error(advice);
  console.warn(`Skipping its tests. ${advice}`);
  return false;
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Starts an empty Virtuoso on loopback that accepts updates. */
export async function startVirtuoso() {
  const cwd = mkdtempSync(join(tmpdir(), 'vertep-virtuoso-'));
  const [sqlPort, httpPort] = await freePorts(2);
  const settings = [
    '[Parameters]',
    `ServerPort = 127.0.0.1:${sqlPort}`,
    'DisableUnixSocket = 1',
    '[HTTPServer]',
    `ServerPort = 127.0.0.1:${httpPort}`,
    'ServerThreads = 4',
    '[SPARQL]',
    'ResultSetMaxRows = 1000',
  ];
  writeFileSync(join(cwd, 'virtuoso.ini'), `${settings.join('\n')}\n`);
  const server = spawn('virtuoso-t', ['-f', '-c', 'virtuoso.ini'], {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(server, 'exit');
  await new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on(
      'data',
      (text) => (log += text).includes(`Server online at 127.0.0.1:${sqlPort}`) && resolve(),
    );
    exited.then(() => reject(new Error(`Virtuoso stopped:\n${log}`)), reject);
  });
  // A new database has the account dba, with the same password.
  execFileSync('isql-vt', [`127.0.0.1:${sqlPort}`, 'dba', 'dba', 'exec=GRANT SPARQL_UPDATE TO "SPARQL";']);
  return {
    url: `http://127.0.0.1:${httpPort}/sparql`,
    async stop() {
      kill();
      await exited;
      process.off('exit', kill);
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}
