import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { auditBank } from './bank.js';
import { Teller } from './teller.js';

const RECEIPTS = 200;
const DISK_BYTES = 48 * 2 ** 20;

/** A way to take a process's room away, and to give it back. */
export interface Disk {
  name: string;
  fill(pid: number): void;
  free(pid: number): void;
  remove(): void;
}

/** A small file system of its own over an empty directory, if this user may mount one. */
export function mountSmallDisk(directory: string): Disk | undefined {
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${DISK_BYTES}`, 'tmpfs', directory]).status !== 0)
    return undefined;
  const ballast = join(directory, 'ballast');
  return {
    name: 'a full tmpfs',
    fill() {
      try {
        writeFileSync(ballast, Buffer.alloc(DISK_BYTES));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(ballast),
    remove: () => void execFileSync('umount', [directory]),
  };
}

/** A limit on the size of the files that the process writes, if `prlimit` is installed. */
export function fileSizeLimit(): Disk | undefined {
  if (spawnSync('prlimit', ['--version']).status !== 0) return undefined;
  const limit = (pid: number, bytes: string): void =>
    void execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  return {
    name: 'a file size limit',
    fill: (pid) => limit(pid, '4096'),
    free: (pid) => limit(pid, 'unlimited'),
    remove() {},
  };
}

/** Fills the disk under load. Sends must be refused with a storage error, and work again once there is room. */
export async function runFullDisk(directory: string, disk: Disk): Promise<string> {
  const store = join(directory, 'store');
  const teller = new Teller();
  const { acknowledged, refusals } = teller;
  try {
    try {
      teller.begin(store, 1);
      await teller.until('the first receipts', () => acknowledged.length >= RECEIPTS);
      disk.fill(teller.pid);
      await teller.until('a refusal', () => refusals.length > 0);
      const before = acknowledged.length;
      disk.free(teller.pid);
      await teller.until('receipts once there was room', () => acknowledged.length >= before + RECEIPTS);
    } finally {
      await teller.kill();
    }
    const unclear = refusals.find((line) => !line.startsWith('refused storage: '));
    if (unclear !== undefined) throw new Error(`A send was ${unclear}`);
    await auditBank(store, acknowledged);
  } finally {
    disk.remove();
  }
  const example = refusals[0]!.replaceAll(directory, '…');
  return `On ${disk.name}, ${refusals.length} sends were ${example} Then it went on, and lost nothing`;
}
