import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** The arguments that make Node run an example, as `npx jiti FILE` does. For the examples' tests. */
export const jiti = (file: string): string[] => [here('node_modules/jiti/lib/jiti-cli.mjs'), here(file)];

/** Runs an example to its end, and gives the lines that it prints. A warning fails it. */
export async function run(file: string, ...args: string[]): Promise<string[]> {
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [...jiti(file), ...args]);
  if (stderr) throw new Error(stderr);
  return stdout.trim().split('\n');
}
