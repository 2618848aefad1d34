import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** A throw-away server on loopback. */
export interface RunningServer extends AsyncDisposable {
  /** A `postgres://` URL for a superuser. */
  url: string;
  port: number;
  /** Stops the server and deletes its files. */
  stop(): Promise<void>;
}

/** A throw-away PostgreSQL server, with default settings unless told otherwise. */
export interface PostgresServer extends RunningServer {
  /** Stops the server and starts it again on the same port. `immediate` goes through crash recovery. */
  restart(mode?: 'fast' | 'immediate', downtimeMs?: number): Promise<void>;
}

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function findProgram(name: string): string | undefined {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.sort((a, b) => Number(b) - Number(a)).map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
    '/usr/sbin',
  ];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

function requireProgram(name: string, debianPackage: string): string {
  const path = findProgram(name);
  if (!path) throw new Error(`${name} is not installed. On Debian: apt-get install ${debianPackage}`);
  return path;
}

function isInstalled(name: string, debianPackage: string): boolean {
  if (process.env.VERTEP_REQUIRE_PROGRAMS === '1') requireProgram(name, debianPackage);
  if (findProgram(name)) return true;
  console.warn(`Skipping what needs ${name}. On Debian: apt-get install ${debianPackage}`);
  return false;
}

/** Whether PostgreSQL is installed. If not, says how to get it, or throws under `VERTEP_REQUIRE_PROGRAMS=1`. */
export const hasPostgres = (): boolean => isInstalled('initdb', 'postgresql');

/** Like `hasPostgres`, for PgBouncer. */
export const hasPgBouncer = (): boolean => isInstalled('pgbouncer', 'pgbouncer');

/** A port on loopback that nothing listens on just now. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Where a server runs, and as whom. Both programs refuse to run as root. */
interface Home {
  cwd: string;
  uid?: number;
  gid?: number;
}

function makeHome(): Home {
  const cwd = mkdtempSync(join(tmpdir(), 'vertep-postgres-'));
  if (process.getuid?.() !== 0) return { cwd };
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  const home = { cwd, uid: id('-u'), gid: id('-g') };
  chownSync(cwd, home.uid, home.gid);
  return home;
}

/** Resolves once the program has logged `ready`, or, without it, has exited cleanly. */
function launch(program: string, args: string[], home: Home, ready?: RegExp): Promise<ChildProcess> {
  const child = spawn(program, args, { ...home, stdio: ['ignore', 'ignore', 'pipe'] });
  const killOnExit = (): boolean => child.kill('SIGQUIT');
  process.once('exit', killOnExit);
  let log = '';
  return new Promise((resolve, reject) => {
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      log = (log + text).slice(-8000);
      if (ready?.test(log)) resolve(child);
    });
    child.once('error', reject).once('exit', (code) => {
      process.off('exit', killOnExit);
      if (code === 0 && !ready) resolve(child);
      else reject(new Error(`${program} exited with ${code}:\n${log}`));
    });
  });
}

async function halt(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}

/**
 * Starts an empty PostgreSQL server. `settings` are added to its configuration, and `files`, such as `server.key` or
 * `pg_hba.conf`, to its data folder.
 */
export async function startPostgres(
  settings: Record<string, string> = {},
  files: Record<string, string> = {},
): Promise<PostgresServer> {
  const initdb = requireProgram('initdb', 'postgresql');
  const home = makeHome();
  await launch(initdb, '-D data -U postgres -A trust -E UTF8 --locale=C --no-sync'.split(' '), home);
  for (const [name, text] of Object.entries(files)) {
    const path = join(home.cwd, 'data', name);
    writeFileSync(path, text, { mode: 0o600 });
    if (home.uid !== undefined) chownSync(path, home.uid, home.gid!);
  }
  return runServer(home, settings);
}

/** Starts a server that follows another by streaming replication. `SELECT pg_promote()` ends that. */
export async function startStandby(primary: RunningServer): Promise<PostgresServer> {
  const home = makeHome();
  const args = ['-d', primary.url, ...'-D data --write-recovery-conf --checkpoint=fast --no-sync'.split(' ')];
  await launch(requireProgram('pg_basebackup', 'postgresql'), args, home);
  return runServer(home, {});
}

async function runServer(home: Home, settings: Record<string, string>): Promise<PostgresServer> {
  const port = await freePort();
  const all = { listen_addresses: '127.0.0.1', port, unix_socket_directories: '', ...settings };
  const args = ['-D', 'data', ...Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`])];
  const boot = (): Promise<ChildProcess> =>
    launch(requireProgram('postgres', 'postgresql'), args, home, /ready to accept (read.only )?connections/);
  let server = await boot();
  const stop = async (): Promise<void> => {
    await halt(server, 'SIGQUIT');
    rmSync(home.cwd, { recursive: true, force: true });
  };
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    port,
    async restart(mode = 'fast', downtimeMs = 0) {
      await halt(server, mode === 'fast' ? 'SIGINT' : 'SIGQUIT');
      await new Promise((resolve) => setTimeout(resolve, downtimeMs));
      server = await boot();
    },
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

/** Starts PgBouncer in transaction mode, in front of a server. */
export async function startPgBouncer(server: RunningServer): Promise<RunningServer> {
  const program = requireProgram('pgbouncer', 'pgbouncer');
  const home = makeHome();
  const port = await freePort();
  const configuration = [
    '[databases]',
    `postgres = host=127.0.0.1 port=${server.port} user=postgres`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = any',
    'pool_mode = transaction',
    'default_pool_size = 4',
    // Successive statements of one client then land on different connections, which shows up any session state.
    'server_round_robin = 1',
  ];
  writeFileSync(join(home.cwd, 'pgbouncer.ini'), configuration.join('\n') + '\n');
  const pooler = await launch(program, ['pgbouncer.ini'], home, /process up/);
  const stop = async (): Promise<void> => {
    await halt(pooler, 'SIGKILL');
    rmSync(home.cwd, { recursive: true, force: true });
  };
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, port, stop, [Symbol.asyncDispose]: stop };
}
