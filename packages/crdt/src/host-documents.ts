import { VertepError, checkOptions, hasMethods, invalidArgument, messageOf, option } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import type { DocumentOptions, SharedDocuments } from './program/shared-document.js';

/**
 * Registers an actor type whose actors are replicas of Yjs documents. It needs the package `yjs`.
 *
 * @example
 * const notes = await hostDocuments(node, 'urn:shop:note');
 * await node.start();
 * const binding = await notes.get('42').bind(new Y.Doc());
 */
export async function hostDocuments(
  node: Node,
  type: string,
  options?: DocumentOptions,
): Promise<SharedDocuments> {
  if (!hasMethods(node, 'registerType')) throw invalidArgument('hostDocuments takes a node first.');
  checkOptions('hostDocuments', options, {
    retain: option.group({ entries: option.required(option.wholeNumber(1)) }),
  });
  const { registerDocuments } = await import('./program/documents.js').catch((cause: unknown) => {
    if (!/['"]yjs['"]/.test(messageOf(cause))) throw cause;
    throw new VertepError('missing-package', 'Shared documents need Yjs. Run `npm install yjs`.', { cause });
  });
  return registerDocuments(node, type, options);
}
