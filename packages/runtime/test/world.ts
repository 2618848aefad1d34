import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Address, MemoryStore, Shell, TiramemsuBackend, createNode, readScxml } from 'vertep';

export const typeOf = (name) => `https://example.org/charts/${name}`;
export const at = (name, key = 'a') => Address.virtualActor(typeOf(name), key);

export const chart = (body, attributes = '') =>
  readScxml(
    `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0" ${attributes}>${body}</scxml>`,
  ).chart;

export const COUNTER = `
  <datamodel><data id="count" expr="0"/></datamodel>
  <state id="on"><transition event="add"><assign location="count" expr="count + 1"/></transition></state>`;

/** Keeps the name, data and time of each event that it gets. */
export const RECORDER = `
  <datamodel><data id="seen" expr="[]"/></datamodel>
  <state id="on"><transition event="*">
    <script>seen.push({ name: _event.name, data: _event.data, time: Date.now() })</script>
  </transition></state>`;

export const stores = {
  memory: async () => new MemoryStore(),
  tiramemsu: async () => {
    const directory = await mkdtemp(join(tmpdir(), 'vertep-test-'));
    const storage = await TiramemsuBackend.open(directory);
    onTestFinished(async () => {
      await storage.close();
      await rm(directory, { recursive: true });
    });
    return storage;
  },
};

/** A storage with some of its methods replaced. */
export const wrap = (storage, methods) =>
  new Proxy(storage, {
    get: (target, name) =>
      methods[name] ?? (typeof target[name] === 'function' ? target[name].bind(target) : target[name]),
  });

/** One storage and one virtual clock, on which nodes can be started again and again. */
export async function world(charts, { store = 'memory', setUp = (_node) => {}, ...settings } = {}) {
  const { shell, clock } = Shell.virtualTime(0);
  const logs = [];
  const log = (level) => (message) => logs.push(`${level}: ${message}`);
  const logger = { info: log('info'), warn: log('warn'), error: log('error') };
  const w = {
    storage: await stores[store](),
    clock,
    logs,
    versions: {},
    node: undefined,
    async open(overrides = {}, types = charts) {
      const node = createNode({ storage: w.storage, shell, logger, ...settings, ...overrides });
      onTestFinished(() => node.close());
      for (const [name, body] of Object.entries(types)) {
        w.versions[name] = await node.registerType(
          typeOf(name),
          typeof body === 'string' ? chart(body) : body,
        );
      }
      setUp(node);
      await node.start();
      return (w.node = node);
    },
    async restart(overrides = {}, { downMs = 0, types = charts } = {}) {
      await w.node.close();
      clock.advance(downMs);
      await w.open(overrides, types);
      await w.node.runUntilIdle();
    },
    in: async (address) => (await w.node.state(address)).configuration,
    data: async (address) => (await w.node.state(address)).data,
    inputs: async (address) => (await w.node.journal(address)).map((entry) => entry.input?.name),
    reasons: async (address) =>
      (await w.node.deadLetters(address)).map(({ event, reason }) => [event.name, reason]),
  };
  await w.open();
  return w;
}
