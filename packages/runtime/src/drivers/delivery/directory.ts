import { type Limits, type Processor, hasMethods } from '@vertep/core';
import { addressRefusal } from '@vertep/store';
import { decodeSegment, isAbsoluteIri, schemeOf } from '../../common/address.js';
import { RegisterError } from '../../common/errors.js';
import { LocalTransport } from './local-transport.js';
import type { Resolver, Transport } from './transport.js';
import type { Destination } from '../../activation/context.js';
import { checkLength } from '../../common/checks.js';
import type { Envelope, Receipt } from '../../common/envelope.js';
import type { Registry } from '../charts/registry.js';

const SUFFIX = /\/(?:request\/\d+(?:\.\d+)+(?:\.[\w-]+)?|(invoke\/[^/#]+(?:\/invoke\/[^/#]+)*(?:#\d+)?))$/;

/** A virtual actor, or something inside one. */
export interface ActorTarget {
  actor: string;
  type: string;
  child?: string | undefined;
  /** Set if the address is a correlation id: whatever is sent there answers that request. */
  answers?: string | undefined;
}

interface Ports {
  registry: Pick<Registry, 'hasType' | 'types' | 'refresh'>;
  limits: Limits;
  /** The workers of all nodes, as far as this one knows. */
  workers: { isWorker(address: string): boolean; refresh(): Promise<unknown> };
  receive(envelope: Envelope): Promise<Receipt>;
}

/** Finds what an address names, and what carries a message there. */
export class Directory {
  readonly #local: LocalTransport;
  readonly #ports: Ports;
  readonly #resolvers = new Map<string, Resolver>();
  readonly #transports: Transport[] = [];
  #processors: Processor[] = [];

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#local = new LocalTransport(ports);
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
    this.#processors = [
      ...this.#processors,
      { types: [...transport.types], location: transport.location ?? '{address}' },
    ];
  }

  transport(type: string): Transport | undefined {
    return [this.#local, ...this.#transports].find(({ types }) => types.includes(type));
  }

  /** What charts know of the transports. It is a new array whenever one is added. */
  get processors(): Processor[] {
    return this.#processors;
  }

  destinationOf(to: string, type: string | undefined): Destination {
    const route = this.#resolvers.size > 0 ? this.#resolvers.get(schemeOf(to))?.resolve(to) : undefined;
    const address = route?.address ?? to;
    const chosen = type ?? route?.transport;
    const transport = chosen === undefined || this.#local.types.includes(chosen) ? undefined : chosen;
    return { address, transport };
  }

  /** The worker that a send is for, if it is for one that this node knows of. */
  workerOf(to: string, type: string | undefined): string | undefined {
    try {
      const { address, transport } = this.destinationOf(to, type);
      return transport === undefined && this.#ports.workers.isWorker(address) ? address : undefined;
    } catch {
      // The outbox meets the same error, and tells the chart.
      return undefined;
    }
  }

  /** What a local address names, if this process knows. */
  known(address: string): ActorTarget | 'worker' | undefined {
    return this.#ports.workers.isWorker(address) ? 'worker' : this.parse(address);
  }

  /** As `require`, but the address may be that of any node's worker. */
  async requireAny(address: string): Promise<ActorTarget | 'worker'> {
    if (isAbsoluteIri(address)) await this.#ports.workers.refresh();
    return this.known(address) ?? this.require(address);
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
    if (!this.#ports.registry.hasType(type)) return undefined;
    const key = decodeSegment(address.slice(slash + 1));
    if (key === undefined) return undefined;
    checkLength('key', key, this.#ports.limits.keyBytes);
    return { actor: address, type };
  }

  /** As `parse`, but it also asks the store for types that other processes registered. */
  async require(address: string): Promise<ActorTarget> {
    if (!isAbsoluteIri(address)) throw addressRefusal(address, []);
    let target = this.parse(address);
    if (!target) await this.#ports.registry.refresh();
    if ((target ??= this.parse(address))) return target;
    throw addressRefusal(address, [...this.#ports.registry.types()]);
  }
}
