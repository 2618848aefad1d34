import { PostgresBackend, createNode, hostDocuments } from 'vertep';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as Y from 'yjs';
import { hasPostgres, startPostgres } from '../src/programs/postgres.js';

const NOTE = 'urn:shop:note';
const textOf = async (note, options) => (await note.read(new Y.Doc(), options)).getText('body').toJSON();

test.skipIf(!hasPostgres())(
  'replicas on PostgreSQL converge, are compacted, and outlast a restart',
  async () => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const sides = {};
    const open = async (key, other) => {
      const storage = await PostgresBackend.open(server.url, { schema: key });
      const node = createNode({ storage });
      const close = () => node.close().then(() => storage.close());
      onTestFinished(close);
      const note = (await hostDocuments(node, NOTE, { retain: { entries: 10 } })).get(key);
      const deliver = (envelope) => sides[other].node.receive(envelope);
      node.registerTransport({ types: ['wire'], waitsForPeer: true, deliver });
      await node.start();
      sides[key] = { node, note, close };
    };
    await open('a', 'b');
    await open('b', 'a');

    const [ours, theirs] = [new Y.Doc(), new Y.Doc()];
    theirs.getText('body').insert(0, 'é\0😀'.repeat(30_000));
    const bindings = [await sides.a.note.bind(ours), await sides.b.note.bind(theirs)];
    await sides.a.note.connect(`${NOTE}/b`, { via: 'wire' });
    await sides.b.note.connect(`${NOTE}/a`, { via: 'wire' });
    for (let count = 0; count < 30; count++) {
      ours.getText('body').insert(0, 'x');
      await bindings[0].saved();
    }
    const lengths = () => [ours, theirs].map((doc) => doc.getText('body').length);
    await vi.waitFor(() => expect(lengths()).toEqual([120_030, 120_030]), 60_000);
    for (const binding of bindings) await binding.close();
    for (const { node } of Object.values(sides)) await node.runUntilIdle();

    await sides.a.close();
    await open('a', 'b');
    const before = theirs.getText('body').toJSON();
    const { position } = await sides.a.node.state(`${NOTE}/a`);
    theirs.getText('body').delete(0, before.length);
    await sides.b.note.apply(Y.encodeStateAsUpdate(theirs));
    await vi.waitFor(async () => expect((await textOf(sides.a.note)).length).toBe(0), 60_000);
    expect((await textOf(sides.a.note, { at: position })) === before).toBe(true);
    await expect(textOf(sides.a.note, { at: 2 })).rejects.toMatchObject({ code: 'compacted' });
    for (const { node } of Object.values(sides)) expect((await node.verify()).divergences).toEqual([]);
  },
);
