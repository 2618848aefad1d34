import { MemoryStore, createNode, federate, hostDocuments } from 'vertep';
import { expect, onTestFinished, test } from 'vitest';
import * as Y from 'yjs';
import { party, rotate, until } from '../../didcomm/test/parties.js';

const NOTE = 'urn:shop:note';

async function share(who, other) {
  const { file: identity, listen, logger } = who;
  const node = createNode({ storage: new MemoryStore(), logger });
  const note = (await hostDocuments(node, NOTE)).get('42');
  const federation = await federate(node, {
    identity,
    listen,
    logger,
    peers: { [other.did]: { [NOTE]: ['sync'] } },
  });
  onTestFinished(() => federation.close().then(() => node.close()));
  await node.start();
  await note.connect(`${other.did}/${note.address}`);
  const doc = new Y.Doc();
  const binding = await note.bind(doc);
  onTestFinished(() => binding.close());
  return doc.getText('body');
}

test('two parties’ replicas converge over DIDComm, also after one has rotated its key', async () => {
  const [buyer, supplier] = [await party(), await party()];
  const ours = await share(buyer, supplier);
  ours.insert(0, 'b'.repeat(200_000));
  const theirs = await share(supplier, buyer);
  theirs.insert(0, 's');
  await until(() => expect([ours.length, theirs.length]).toEqual([200_001, 200_001]));

  await rotate(buyer);
  for (const length of [200_003, 200_005]) {
    for (const body of [ours, theirs]) body.insert(0, '!');
    await until(() => expect([ours.length, theirs.length]).toEqual([length, length]));
  }
  expect(ours.toJSON() === theirs.toJSON()).toBe(true);
}, 60_000);
