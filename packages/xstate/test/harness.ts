import { MemoryStore, Shell, createNode, fromXState } from 'vertep';
import { onTestFinished, vi } from 'vitest';

export const TYPE = 'urn:test:thing';
export const ADDRESS = `${TYPE}/1`;

/** A started node on virtual time that hosts a machine, if one is given. */
export async function hosting(
  machine,
  { storage = new MemoryStore(), shell = Shell.virtualTime().shell, jobs, node: settings, ...options } = {},
) {
  const logged = [];
  const log = (message) => void logged.push(message);
  const node = createNode({
    storage,
    shell,
    logger: { debug() {}, info: log, warn: log, error: log },
    ...settings,
  });
  onTestFinished(() => node.close());
  const things = machine && (await node.host(TYPE, fromXState(machine, { jobs }), options));
  await node.start();
  const thing = things?.get('1') ?? node.ref(TYPE, '1');
  /** Lets jobs run until a check passes. */
  const until = (check) =>
    vi.waitFor(() => node.runUntilIdle().then(check), { interval: 5, timeout: 20_000 });
  return { node, storage, shell, logged, things, thing, until };
}

/** Another node on the same store and clock, once the first has closed. */
export async function restarted({ node, storage, shell }, machine, options = {}) {
  await node.close();
  return hosting(machine, { storage, shell, ...options });
}
