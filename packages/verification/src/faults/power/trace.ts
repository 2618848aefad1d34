import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { relative } from 'node:path';
import { createInterface } from 'node:readline';

/** What a process did to the files under a directory, or printed. Paths are relative to that directory. */
export type Deed =
  | { kind: 'mkdir' | 'create' | 'unlink'; path: string }
  | { kind: 'link'; path: string; existing: string }
  | { kind: 'write'; path: string; offset: number; bytes: Buffer }
  | { kind: 'truncate'; path: string; length: number }
  /** It covers only the deeds that had ended when it began, which are the first `covers` of the trace. */
  | { kind: 'flush'; path: string; covers: number }
  | { kind: 'print'; text: string };

/** Calls that the model has no meaning for. They are traced so that one on a file of the store fails the run. */
const UNMODELLED = '?rename,?renameat,renameat2,writev,pwritev,fallocate,?rmdir,?creat,copy_file_range';
const MODELLED =
  '?mkdir,mkdirat,?open,openat,?unlink,unlinkat,?link,linkat,write,pwrite64,ftruncate,fsync,fdatasync';

/** Whether strace is installed, and may trace here. */
export function canTrace(): boolean {
  return spawnSync('strace', ['-f', '-o', '/dev/null', 'true']).status === 0;
}

/** Runs a Node program under strace, and gives its deeds in the order in which they ended. */
export async function traceProgram(args: readonly string[], root: string, logPath: string): Promise<Deed[]> {
  // With -xx and -y, all text is in hex, and each descriptor comes with its path.
  const options = ['-f', '--seccomp-bpf', '-qq', '-xx', '-y', '-s', '1048576', '-o', logPath];
  const child = spawn(
    'strace',
    [...options, `--trace=${MODELLED},${UNMODELLED}`, process.execPath, ...args],
    {
      stdio: ['ignore', 'ignore', 'inherit'],
      // Work that goes through io_uring makes no call that could be traced.
      env: { ...process.env, UV_USE_IO_URING: '0' },
    },
  );
  const [code] = (await once(child, 'close')) as [number | null];
  if (code !== 0) throw new Error(`The recorded process ended with ${code}.`);
  return readTrace(logPath, root);
}

async function readTrace(logPath: string, root: string): Promise<Deed[]> {
  const deeds: Deed[] = [];
  /** By thread, the call that another thread's line has cut in two. */
  const begun = new Map<string, { text: string; deedsBefore: number }>();
  for await (const line of createInterface({ input: createReadStream(logPath, 'latin1') })) {
    const [prefix, thread] = /^(\d+) +(?:<\.\.\. \w+ resumed>)?/.exec(line)!;
    const { text, deedsBefore } = begun.get(thread!) ?? { text: '', deedsBefore: deeds.length };
    const call = text + line.slice(prefix.length);
    begun.delete(thread!);
    const cut = call.indexOf(' <unfinished ...>');
    const isPrint = call.startsWith('write(1<');
    if (cut >= 0) begun.set(thread!, { text: call.slice(0, cut), deedsBefore });
    // A line may be read as soon as its call begins.
    if (isPrint ? text !== '' : cut >= 0) continue;
    const deed = deedOf(call, root, deedsBefore);
    if (deed) deeds.push(deed);
  }
  return deeds;
}

function deedOf(call: string, root: string, deedsBefore: number): Deed | undefined {
  const name = /^\w+/.exec(call)?.[0];
  if (name === undefined || call.includes(' = -1 ')) return undefined;
  const texts = Array.from(call.replace(/AT_FDCWD<[^>]*>/g, '').matchAll(/["<](\\x[^">]*)[">]/g), ([, hex]) =>
    Buffer.from(hex!.replaceAll('\\x', ''), 'hex'),
  );
  if (call.startsWith('write(1<')) return { kind: 'print', text: texts[1]!.toString() };
  const [path, second] = texts.map((text, index) =>
    index === 0 || name.startsWith('link') ? relative(root, text.toString()) : '',
  );
  if (path === undefined || !texts[0]!.toString().startsWith(root)) return undefined;
  const [, lastArgument, result] = /(\d+)\) += (\d+)$/.exec(call.slice(-80)) ?? [];
  if (name.startsWith('mkdir')) return { kind: 'mkdir', path };
  if (name.startsWith('open')) return call.includes('O_CREAT') ? { kind: 'create', path } : undefined;
  if (name.startsWith('unlink')) return { kind: 'unlink', path };
  if (name.startsWith('link')) return { kind: 'link', path: second!, existing: path };
  if (name.endsWith('sync')) return { kind: 'flush', path, covers: deedsBefore };
  if (name === 'ftruncate') return { kind: 'truncate', path, length: Number(lastArgument) };
  if (name === 'pwrite64' && texts[1]!.length >= Number(result))
    return {
      kind: 'write',
      path,
      offset: Number(lastArgument),
      bytes: texts[1]!.subarray(0, Number(result)),
    };
  throw new Error(`The model of the disk has no meaning for ${name} on ${path}.`);
}
