import { execFile, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** Always the built file, since a test runs this module from its source. */
const PROGRAM = fileURLToPath(new URL('../../../dist/faults/partitions/main.js', import.meta.url));

/** A new network namespace has a loopback interface and no other, and its firewall ends with its last process. */
const IN_NAMESPACE = ['--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

const PROBE =
  'add table ip probe; add chain ip probe out { type nat hook output priority -100; }; add rule ip probe out ct mark 1 redirect';

/** Whether this process may make a network namespace, and use in it the parts of nftables that the run needs. */
export function canPartition(): boolean {
  return process.getuid?.() === 0 && spawnSync('unshare', [...IN_NAMESPACE, 'nft', PROBE]).status === 0;
}

/** Runs the partitions, each for about this long, in a network namespace of their own. Gives a line for the report. */
export async function runPartitions(cutMs: number): Promise<string> {
  const { stdout } = await promisify(execFile)('unshare', [
    ...IN_NAMESPACE,
    process.execPath,
    PROGRAM,
    String(cutMs),
  ]);
  return stdout.trim();
}
