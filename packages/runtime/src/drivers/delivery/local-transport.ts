import { SCXML_PROCESSOR, hasMethods } from '@vertep/core';
import { RegisterError } from '../../common/errors.js';
import type { Envelope, Receipt } from '../../common/envelope.js';
import type { Transport } from './transport.js';

/**
 * The SCXML Event I/O Processor: it delivers to the actors of a node in this process. Each node has one for its own
 * actors. Register one under another name to reach a second node.
 */
export class LocalTransport implements Transport {
  readonly types: readonly string[];
  readonly #node: { receive(envelope: Envelope): Promise<Receipt> };

  constructor(
    node: { receive(envelope: Envelope): Promise<Receipt> },
    types: readonly string[] = [SCXML_PROCESSOR, 'scxml'],
  ) {
    if (!hasMethods(node, 'receive'))
      throw new RegisterError('invalid-transport', 'A LocalTransport needs the node that it delivers to.');
    this.#node = node;
    this.types = types;
  }

  /** Resolves once the node holds the message durably. */
  deliver(envelope: Envelope): Promise<Receipt> {
    return this.#node.receive(envelope);
  }
}
