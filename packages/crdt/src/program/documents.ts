import { checkOptions, option } from '@vertep/core';
import { Address, type Node } from '@vertep/runtime';
import { replicaChart } from '../replica/chart.js';
import { Binding } from './binding.js';
import { Replica, asDoc } from './replica.js';
import type { DocumentOptions, SharedDocument, SharedDocuments } from './shared-document.js';

/** `hostDocuments`, once Yjs is loaded. */
export async function registerDocuments(
  node: Node,
  type: string,
  options: DocumentOptions | undefined,
): Promise<SharedDocuments> {
  await node.registerType(type, replicaChart(), options);
  return { type, get: (key) => documentAt(node, Address.virtualActor(type, key)) };
}

function documentAt(node: Node, address: string): SharedDocument {
  const replica = new Replica(node, address);
  return {
    address,
    async bind(doc, options) {
      checkOptions('bind', options, { onError: option.callback });
      return Binding.open(replica, asDoc('bind', doc), options?.onError ?? console.error);
    },
    async read(doc, options) {
      checkOptions('read', options, { at: option.atLeast(0) });
      await replica.mergeInto(asDoc('read', doc), undefined, options?.at);
      return doc;
    },
    apply: (update) => replica.send('edit', update),
    async connect(peer, options) {
      checkOptions('connect', options, { via: option.text });
      await replica.send('connect', { peer, via: options?.via });
    },
    async disconnect(peer) {
      await replica.send('disconnect', { peer });
    },
  };
}
