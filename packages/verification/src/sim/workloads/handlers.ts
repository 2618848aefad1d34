import type { Node } from '@vertep/runtime';
import type { SimProcess } from '../world/process.js';

/** Longer than a lease, so that it must be renewed. */
const LONG_JOB_MS = 7000;

/** What every job does: it takes a while, and may fail. */
export async function doJob(process: SimProcess, key: string): Promise<void> {
  const { world, name } = process;
  if (process.acts()) world.ledger.jobs.began(name, key);
  await process.sleep(
    world.strikes('job takes long', 0.005, name) ? LONG_JOB_MS : world.random.between(0, 40),
  );
  if (world.strikes('job fails', 0.2, name)) throw new Error('The job failed.');
}

/** Gives a function that registers handlers once on each node. Some nodes lack them for their first seconds. */
export function handlerInstaller(
  register: (node: Node, process: SimProcess) => void,
): (node: Node, process: SimProcess) => void {
  const installed = new WeakSet<Node>();
  return (node, process) => {
    const { world, name } = process;
    if (installed.has(node)) return;
    installed.add(node);
    if (!world.strikes('node lacks a handler', 0.2, name)) register(node, process);
    else process.after(world.random.between(100, 3000), () => register(node, process));
  };
}
