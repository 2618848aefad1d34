import { Shell, createNode } from '@vertep/runtime';
import { MemoryStore } from '@vertep/store';
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { hostDocuments } from '../src/index.js';
import { NOTE, dice, quiet, updateOf } from './support.js';

const SEEDS = Number(process.env.VERTEP_DOCUMENT_SEEDS ?? 6);
const STEPS = 120;
const CRASH_POINTS = ['before-append', 'after-append', 'after-ack'];
const SHAPES = [
  ['ab', 'bc'],
  ['ab', 'bc', 'ac'],
];

/** Three replicas, each with its own store and clock, and a network that the seed cuts and makes repeat messages. */
class World {
  sites = new Map();
  cuts = new Set();
  faults = { cut: 0, repeat: 0, crash: 0 };
  delivered = [];
  isCalm = false;

  constructor(seed) {
    this.roll = dice(seed);
  }

  async boot(key) {
    const { storage = new MemoryStore(), node: old, clock: before } = this.sites.get(key) ?? {};
    if (old?.status === 'crashed') this.faults.crash++;
    await old?.close({ drainMs: 0 });
    const { shell } = Shell.virtualTime(before?.now() ?? 0);
    const crashAt = this.isCalm ? undefined : { point: CRASH_POINTS[this.roll(3)], after: 2 + this.roll(40) };
    const node = createNode({ storage, shell, crashAt, snapshotInterval: 7, logger: quiet });
    const note = (await hostDocuments(node, NOTE)).get(key);
    node.registerTransport({
      types: ['net'],
      waitsForPeer: true,
      deliver: (envelope) => this.#carry(key, envelope),
    });
    this.sites.set(key, { storage, node, note, clock: shell });
    await this.surviving(node.start());
  }

  async #carry(from, envelope) {
    if (this.cuts.has(from + envelope.to.at(-1))) throw (this.faults.cut++, new Error('There is no route.'));
    await this.receive(envelope);
    this.delivered.push(envelope);
    if (!this.isCalm && this.roll(6) === 0) throw (this.faults.repeat++, new Error('The answer was lost.'));
  }

  receive(envelope) {
    return this.sites.get(envelope.to.at(-1)).node.receive(envelope);
  }

  /** Whether a call ended well. Only a crash may fail it. */
  surviving(call) {
    return call.then(
      () => true,
      ({ code, message }) => (expect(code, message).toBe('simulated-crash'), false),
    );
  }

  async pass(ms) {
    for (const [key, { node }] of this.sites) {
      await this.surviving(node.runFor(ms));
      if (node.status === 'crashed') await this.boot(key);
    }
  }
}

test.each(Array.from({ length: SEEDS }, (_, at) => at + 1))(
  'three replicas converge under partitions, repeats and crashes, and keep every acknowledged edit: seed %i',
  async (seed) => {
    const world = new World(seed);
    const { roll, sites, cuts } = world;
    const pick = (items) => items[roll(items.length)];
    for (const key of 'abc') await world.boot(key);
    const unconnected = pick(SHAPES).flatMap(([x, y]) => [x + y, y + x]);
    const connect = async () => {
      const [from, to] = unconnected.at(-1);
      if (await world.surviving(sites.get(from).note.connect(`${NOTE}/${to}`, { via: 'net' })))
        unconnected.pop();
    };
    const acknowledged = new Y.Doc();
    const edit = async (step) => {
      const { note } = sites.get(pick('abc'));
      const doc = new Y.Doc();
      doc.clientID = step + 1;
      if (!(await world.surviving(note.read(doc)))) return;
      const update = updateOf(doc, (body) => {
        if (body.length > 4 && roll(3) === 0) return body.delete(roll(body.length - 2), 2);
        body.insert(roll(body.length + 1), `<${step}>`.repeat(roll(60) ? 1 : 25_000));
        doc.getMap('map').set(`key${roll(3)}`, step);
      });
      if (await world.surviving(note.apply(update))) Y.applyUpdate(acknowledged, update);
    };

    for (let step = 0; step < STEPS; step++) {
      const link = pick(['ab', 'ba', 'bc', 'cb', 'ac', 'ca']);
      if (roll(4) === 0 && !cuts.delete(link)) cuts.add(link);
      if (unconnected.length > 0 && roll(4) === 0) await connect();
      else if (world.delivered.length > 0 && roll(5) === 0)
        await world.surviving(world.receive(pick(world.delivered)));
      else await edit(step);
      await world.pass(roll(2) * roll(3000));
    }

    world.isCalm = true;
    cuts.clear();
    for (const key of 'abc') await world.boot(key);
    while (unconnected.length > 0) await connect();
    const unsent = () => Promise.all([...sites.values()].map(({ node, note }) => node.unsent(note.address)));
    do await world.pass(31_000);
    while ((await unsent()).flat().length > 0);

    const docs = await Promise.all([...sites.values()].map(({ note }) => note.read(new Y.Doc())));
    const contentOf = (doc) =>
      JSON.stringify([doc.getText('body'), ...[0, 1, 2].map((at) => doc.getMap('map').get(`key${at}`))]);
    expect(new Set(docs.map(contentOf)).size).toBe(1);
    for (const doc of docs) {
      expect(Y.equalSnapshots(Y.snapshot(doc), Y.snapshot(docs[0]))).toBe(true);
      expect(Y.snapshotContainsUpdate(Y.snapshot(doc), Y.encodeStateAsUpdate(acknowledged))).toBe(true);
    }
    for (const { node, note } of sites.values()) {
      expect(await node.deadLetters(note.address)).toEqual([]);
      expect((await node.verify()).divergences).toEqual([]);
      await node.close();
    }
    expect(Math.min(...Object.values(world.faults))).toBeGreaterThan(0);
  },
  60_000,
);
