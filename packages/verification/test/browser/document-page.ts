// Runs in Chromium: a replica on IndexedDB, whose peer is on the server.
import { hostDocuments } from '@vertep/crdt';
import { createNode } from '@vertep/runtime';
import { IndexedDbStore, connectWebSocket } from '@vertep/web';
import * as Y from 'yjs';

async function open() {
  const node = createNode({ storage: await IndexedDbStore.open('notes') });
  const note = (await hostDocuments(node, 'urn:tablet:note')).get('42');
  connectWebSocket(node, { url: '/v1/link', maxBackoffMs: 250 });
  await node.start();
  await note.connect('urn:shop:note/42', { via: 'websocket' });
  const doc = new Y.Doc();
  return { body: doc.getText('body'), binding: await note.bind(doc) };
}

Object.assign(globalThis, { opened: open() });
