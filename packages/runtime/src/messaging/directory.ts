import { LimitError, type Processor, didYouMeanIri, hasMethods } from '@vertep/core';
import { decodeSegment, isAbsoluteIri, schemeOf } from '../address.js';
import { AddressError, RegisterError } from '../errors.js';
import type { Parts } from '../parts.js';
import type { WorkerPool } from '../workers/pool.js';
import { deliver } from './delivery.js';
import { LocalTransport } from './local-transport.js';
import type { Resolver, Transport } from './transport.js';

const SUFFIX = /\/(?:request\/\d+(?:\.\d+)+|(invoke\/[^/#]+(?:\/invoke\/[^/#]+)*(?:#\d+)?))$/;

/** A virtual actor, or something inside one. */
export interface ActorTarget {
  actor: string;
  type: string;
  child?: string | undefined;
  /** Set if the address is a correlation id: whatever is sent there answers that request. */
  answers?: string | undefined;
}

/** Finds what an address names, and what carries a message there. */
export class Directory {
  readonly workers: Map<string, WorkerPool> = new Map();
  readonly #local: LocalTransport;
  readonly #parts: Parts;
  readonly #resolvers = new Map<string, Resolver>();
  readonly #transports: Transport[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#local = new LocalTransport({ receive: (envelope) => deliver(parts, envelope) });
  }

  addResolver(scheme: string, resolver: Resolver): void {
    if (typeof scheme !== 'string' || !hasMethods(resolver, 'resolve'))
      throw new RegisterError(
        'invalid-resolver',
        'A resolver needs an IRI scheme, and an object with `resolve(address)`.',
      );
    this.#resolvers.set(scheme.replace(/:$/, '').toLowerCase(), resolver);
  }

  addTransport(transport: Transport): void {
    if (!hasMethods(transport, 'deliver') || !Array.isArray(transport.types))
      throw new RegisterError(
        'invalid-transport',
        'A transport needs a list of names in `types`, and `deliver(envelope)`.',
      );
    const taken = transport.types.find((type) => this.transport(type));
    if (taken !== undefined || transport.types.length === 0) {
      const problem =
        taken === undefined ? 'needs at least one name in `types`' : `named ${taken} is already registered`;
      throw new RegisterError('invalid-transport', `A transport ${problem}.`);
    }
    this.#transports.push(transport);
    this.#parts.updateSurroundings();
  }

  transport(type: string): Transport | undefined {
    return [this.#local, ...this.#transports].find(({ types }) => types.includes(type));
  }

  processors(): Processor[] {
    return this.#transports.map(({ types, location }) => ({
      types: [...types],
      location: location ?? '{address}',
    }));
  }

  /** The address to deliver to, and the name of the transport if it is not the local one. */
  route(to: string, type: string | undefined): { address: string; type: string | undefined } {
    const route = this.#resolvers.size > 0 ? this.#resolvers.get(schemeOf(to))?.resolve(to) : undefined;
    const chosen = type ?? route?.transport;
    return { address: route?.address ?? to, type: this.#local.types.includes(chosen!) ? undefined : chosen };
  }

  /** The actor that an address names, if its type is known to this process. */
  parse(address: string): ActorTarget | undefined {
    if (typeof address !== 'string') return undefined;
    const plain = this.#virtualActor(address);
    const suffix = plain ? null : SUFFIX.exec(address);
    const root = suffix && this.#virtualActor(address.slice(0, suffix.index));
    if (!root) return plain;
    return suffix[1] === undefined ? { ...root, answers: address } : { ...root, child: suffix[1] };
  }

  #virtualActor(address: string): ActorTarget | undefined {
    const slash = address.lastIndexOf('/');
    const type = address.slice(0, slash);
    if (!this.#parts.registry.hasType(type)) return undefined;
    const key = decodeSegment(address.slice(slash + 1));
    if (key === undefined) return undefined;
    checkLength('key', key, this.#parts.settings.limits.keyBytes);
    return { actor: address, type };
  }

  /** As `parse`, but it also asks the store for types that other processes registered. */
  async require(address: string): Promise<ActorTarget> {
    if (!isAbsoluteIri(address)) {
      const shown = JSON.stringify(String(address).slice(0, 200));
      throw new AddressError(
        'invalid-address',
        `${shown} is not an address. Use Address.virtualActor(type, key).`,
      );
    }
    let target = this.parse(address);
    if (!target) await this.#parts.registry.refresh();
    if ((target ??= this.parse(address))) return target;
    const type = address.slice(0, address.lastIndexOf('/'));
    if (this.#parts.registry.hasType(type)) {
      throw new AddressError(
        'invalid-address',
        `The key in ${address} is not encoded as Address.virtualActor does it.`,
      );
    }
    const hint = didYouMeanIri(type, this.#parts.registry.types()) || '. Call registerType first.';
    throw new AddressError('unknown-type', `No chart type is registered for ${address}${hint}`);
  }
}

/** Refuses a key, name or id that is too long. */
export function checkLength(noun: string, text: string, limitBytes: number): void {
  if (
    text.length * 3 > limitBytes &&
    (text.length > limitBytes || new TextEncoder().encode(text).length > limitBytes)
  ) {
    throw new LimitError(
      'keyBytes',
      `The ${noun} ${JSON.stringify(text.slice(0, 40))}… is over ${limitBytes} bytes.`,
    );
  }
}
