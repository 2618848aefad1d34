import { onTestFinished } from 'vitest';
import { MemoryStore, Shell, createNode } from 'vertep';

export const TYPE = 'urn:test:thing';

/** A started node on virtual time that hosts a chart, if one is given. */
export async function hosting(
  chart,
  { storage = new MemoryStore(), shell = Shell.virtualTime().shell, snapshotInterval, ...options } = {},
) {
  const logged = [];
  const log = (message) => void logged.push(message);
  const logger = { debug() {}, info: log, warn: log, error: log };
  const node = createNode({ storage, shell, logger, snapshotInterval });
  onTestFinished(() => node.close());
  const things = chart && (await node.host(TYPE, chart, options));
  await node.start();
  return { node, storage, shell, logged, version: things?.version, thing: node.ref(TYPE, '1') };
}
