import { Shell, createNode } from '@vertep/runtime';
import { MemoryStore } from '@vertep/store';
import { onTestFinished } from 'vitest';
import * as Y from 'yjs';
import { hostDocuments } from '../src/index.js';

export const NOTE = 'urn:test:note';
export const quiet = { info() {}, warn() {}, error() {} };

/** A started node with one document. `prepare` runs before it starts. */
export async function replica(key, { retain, prepare, ...settings } = {}) {
  const node = createNode({ storage: new MemoryStore(), logger: quiet, ...settings });
  onTestFinished(() => node.close());
  const notes = await hostDocuments(node, NOTE, retain && { retain });
  await prepare?.(node);
  await node.start();
  return { node, notes, note: notes.get(key) };
}

/** Two replicas on virtual time, connected by a transport that `wire.isDown` cuts and `wire.drops` makes lose messages. */
export async function pair(settings = {}) {
  const wire = { isDown: false, drops: 0, sent: [] };
  const sides = {};
  for (const [key, other] of ['ab', 'ba']) {
    const deliver = async (envelope) => {
      if (wire.isDown) throw new Error('The wire is down.');
      wire.sent.push(envelope);
      if (wire.drops > 0) wire.drops--;
      else await sides[other].node.receive(envelope);
    };
    const prepare = (node) => node.registerTransport({ types: ['wire'], waitsForPeer: true, deliver });
    sides[key] = await replica(key, { shell: Shell.virtualTime(0).shell, prepare, ...settings });
  }
  const { a, b } = sides;
  const settle = async () => {
    // `node.unsent` would decode the whole outbox in each round.
    const isBusy = async ({ node, note }) => (await node.storage.tasks(note.address, 'send')).length > 0;
    do for (const { node } of [a, b]) await node.runFor(31_000);
    while ((await isBusy(a)) || (await isBusy(b)));
  };
  await a.note.connect(b.note.address, { via: 'wire' });
  await b.note.connect(a.note.address, { via: 'wire' });
  await settle();
  return { a, b, wire, settle };
}

/** The update that a change makes. */
export function updateOf(doc, change) {
  let made;
  doc.once('update', (update) => (made = update));
  doc.transact(() => change(doc.getText('body')));
  return made;
}

export const append = (doc, text) => updateOf(doc, (body) => body.insert(body.length, text));

export const textOf = async (note, options) =>
  (await note.read(new Y.Doc(), options)).getText('body').toJSON();

/** Seeded whole numbers below a bound. */
export function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
}
