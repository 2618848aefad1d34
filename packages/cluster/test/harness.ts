import { Address, MemoryStore, createNode, fnActor, readScxml } from 'vertep';
import { onTestFinished, vi } from 'vitest';
import { joinCluster } from '../src/index.js';
import { TcpNetwork } from '../src/network/tcp-network.js';
import { preferredMember, shardScope } from '../src/machines/shards.js';

export const LOG = 'https://example.org/charts/log';
export const WORKER = 'https://example.org/workers/double';
export const KIND = 'https://example.org/kinds/double';
export const logAt = (key) => Address.virtualActor(LOG, String(key));

/** Keeps what it is sent, and can pass it on, reply, call a worker, invoke a function or finish. */
export const logChart = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel><data id="items" expr="[]"/><data id="label" expr="'none'"/></datamodel>
  <state id="open">
    <transition event="add vt:down vt:reply done.invoke"><script>items.push(_event.data)</script></transition>
    <transition event="error"><script>items.push(_event.name)</script></transition>
    <transition event="relay">
      <send event="add" targetexpr="_event.data.to"><content expr="_event.data.item"/></send>
    </transition>
    <transition event="later"><send event="add" delay="300ms"><content expr="'later'"/></send></transition>
    <transition event="get">
      <send event="vt:reply" targetexpr="_event.origin"><content expr="items.length"/></send>
    </transition>
    <transition event="work"><send event="double" target="${WORKER}"><content expr="21"/></send></transition>
    <state id="idle"><transition event="invoke" target="invoking"/></state>
    <state id="invoking"><invoke type="${KIND}"><content expr="4"/></invoke></state>
    <transition event="finish" target="done"/>
  </state>
  <final id="done"/>
</scxml>`).chart;

export const QUICK = {
  heartbeatMs: 100,
  suspectAfterMs: 800,
  failAfterMs: 1200,
  removeAfterMs: 2000,
  probeIntervalMs: 500,
};

export const until = (check) => vi.waitFor(check, { timeout: 40_000, interval: 20 });
export const range = (length) => Array.from({ length }, (_, index) => index);

/** Real sockets, with a switch that drops all frames and dials between named nodes. */
function faultyNetwork(tcp, isCut) {
  const wrap = (link) => {
    let peer;
    return {
      attach: ({ frame, closed }) =>
        link.attach({
          closed,
          frame(text) {
            peer ??= JSON.parse(text).member?.name;
            if (!isCut(peer)) frame(text);
          },
        }),
      send: (text) => link.send(text),
      close: () => link.close(),
    };
  };
  return {
    listen: (address, accept) => tcp.listen(address, (link) => accept(wrap(link))),
    dial: async (address) => wrap(await tcp.dial(address)),
  };
}

/** A store's methods, with a switch that holds every call back until it is thrown again. */
function stallable(target, gate) {
  return new Proxy(target, {
    get(_, name) {
      const value = target[name];
      if (name === 'leases') return stallable(value, gate);
      if (typeof value !== 'function') return value;
      if (name === 'shardIndex') return value.bind(target);
      return async (...args) => (await gate.open, value.apply(target, args));
    },
  });
}

/** Nodes in this process, on one store, linked over loopback. All are stopped when the test ends. */
export function testCluster(store = new MemoryStore()) {
  const members = [];
  const cuts = new Set();
  onTestFinished(async () => {
    for (const member of members) member.resumeStore();
    await Promise.all(members.map((member) => member.stop()));
  });

  async function add(
    name,
    { able = false, worker, prepare, storage = store, nodeOptions = {}, ...options } = {},
  ) {
    const logs = [];
    const log = (text) => logs.push(text);
    const logger = { info: log, warn: log, error: log };
    const gate = { open: undefined, resume() {} };
    const node = createNode({
      storage: stallable(storage, gate),
      logger,
      pollIntervalMs: 100,
      ...nodeOptions,
    });
    await node.registerType(LOG, logChart);
    if (worker) node.registerWorker(WORKER, { poolSize: 8 }, worker);
    if (able) {
      node.registerWorker(WORKER, { poolSize: 1 }, ({ data }) => data * 2);
      node.registerActorKind(
        KIND,
        fnActor(async (input) => input * 2),
      );
    }
    await prepare?.(node);
    const isCut = (peer) => cuts.has(`${name} ${peer}`) || cuts.has(`${peer} ${name}`);
    const choosesSecurity = 'tls' in options || 'plaintext' in options;
    const network = choosesSecurity ? undefined : faultyNetwork(await TcpNetwork.create({}, logger), isCut);
    const settings = { name, listen: '127.0.0.1:0', timings: QUICK, network, ...options };
    const cluster = await joinCluster(node, settings).catch(async (error) => {
      await node.close();
      throw error;
    });
    const member = {
      node,
      cluster,
      logs,
      stallStore() {
        gate.open = new Promise((resolve) => (gate.resume = resolve));
      },
      resumeStore: () => gate.resume(),
      stop: () => cluster.leave().then(() => node.close()),
      items: async (address) => (await node.state(address)).data.items,
      statuses: () => Object.fromEntries(cluster.members().map(({ name, status }) => [name, status])),
      /** The address of the nth actor that this member runs. */
      own: (nth = 0) =>
        range(500)
          .map(logAt)
          .filter((actor) => cluster.ownerOf(actor) === cluster.id)[nth],
    };
    members.push(member);
    return member;
  }

  return {
    store,
    add,
    cut: (a, b) => cuts.add(`${a} ${b}`),
    heal: () => cuts.clear(),
    /** Adds a node for each name, and waits until they agree. */
    async form(names, options = {}) {
      const added = [];
      for (const name of names) added.push(await add(name, options));
      await settled(...added);
      return added;
    },
  };
}

/** Waits until the members see each other, agree on every shard's owner, and each has its share. */
export async function settled(...members) {
  const ids = members.map(({ cluster }) => cluster.id);
  await until(() => {
    for (const { cluster } of members) {
      const healthy = cluster.members().filter(({ id, status }) => ids.includes(id) && status === 'healthy');
      const isPlaced = ({ shard, owner }) => owner === preferredMember(shardScope(shard), ids);
      if (healthy.length < ids.length || !cluster.shards().every(isPlaced)) throw new Error('not settled');
    }
  });
}
