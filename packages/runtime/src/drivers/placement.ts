import type { FencingToken, Storage, Task } from '@vertep/store';
import type { Logger } from '../common/logger.js';
import type { Shell } from '../shell/shell.js';
import type { Envelope, Receipt } from '../common/envelope.js';

/** Where an actor runs at present. */
export type Location =
  /** Here. Each write of an activation carries the token that held when it was loaded. */
  | { kind: 'local'; fencing?: FencingToken | undefined }
  /** Elsewhere. If `deliver` rejects with a `MovedError`, the actor is located again. */
  | { kind: 'remote'; deliver(envelope: Envelope): Promise<Receipt> }
  /** Nowhere yet. Messages wait in the actor's stored mailbox. */
  | { kind: 'hold' };

/** A `spawn` that names a member. */
export interface PlacedSpawn {
  on: string;
  payload: string | undefined;
  resume: boolean;
  spawner: string | undefined;
}

/** What a job emitted, as it travels. `payload` is its data, as `encodeValue` writes it. */
export interface EncodedEmission {
  job: string;
  attempt: number;
  payload: string;
}

/** Carries what jobs emit to listeners on other nodes. */
export interface EmissionCarrier {
  /** An actor has gained its first listener on this node, or lost its last. */
  listen(actor: string, isListening: boolean): void;
  /** Whether another node listens to an actor. */
  isWanted(actor: string): boolean;
  /** Sends to each node that listens, in order. */
  send(actor: string, emission: EncodedEmission): void;
}

/** Decides which node runs an actor. It is asked before a message is delivered or an actor is woken. */
export interface Placement {
  /** `actor` is the address of a virtual actor, never of a child. */
  locate(actor: string): Location;
  /** Called with the tasks of an actor that has been loaded. The actor runs once this resolves, unless it was released. */
  confirm?(actor: string, tasks: readonly Task[]): Promise<void> | undefined;
  /** Takes over a `spawn` that names a member. `payload` is its data, as `encodeValue` writes it. */
  spawn?(actor: string, options: PlacedSpawn): Promise<void>;
  /** Keeps this node's messages for an actor that runs elsewhere waiting until its spawn has settled. */
  holdMail?(actor: string, until: Promise<unknown>): void;
  /** Mail that this node sent is now in an actor's stored mailbox. What it sends next must not overtake that. */
  mailStored?(actor: string): void;
  /** Carries the answer to an `ask` that another node made, to the node with that `PlacementHost.nodeId`. */
  answer?(nodeId: string, envelope: Envelope): Promise<void>;
  /** This node has made jobs for a worker that it lacks. With no worker, it has cancelled or freed jobs of any. */
  jobsChanged?(worker: string | undefined): void;
  readonly emissions?: EmissionCarrier;
}

/** What a node lets its placement do. */
export interface PlacementHost {
  readonly nodeId: string;
  readonly shell: Shell;
  readonly storage: Storage;
  readonly logger: Logger;
  /**
   * Delivers to an actor that is placed here, or answers an `ask` made here.
   * @throws MovedError if the actor is not, or is no longer, placed here.
   */
  deliver(envelope: Envelope): Promise<Receipt>;
  /** Puts a message in its receiver's stored mailbox, where its owner will find it. */
  enqueue(envelope: Envelope): Promise<Receipt>;
  /** Has active actors look for stored mail, which then goes ahead of whatever is delivered afterwards. */
  syncMail(): Promise<void>;
  /**
   * Drops the activations of actors that `locate` no longer places here, once their commits in flight have
   * settled. Messages that they had not yet journaled are located again.
   */
  release(): Promise<void>;
  /** Looks through the wake index now, as after gaining a shard. */
  wake(): void;
  /** Another node's `jobsChanged` has been called. */
  lookForJobs(worker: string | undefined): void;
  /** False for a node that runs jobs and no actors. */
  readonly runsActors: boolean;
  /** Starts no more jobs, and waits up to so long for those that run. */
  drainJobs(drainMs: number): Promise<void>;
  /** The actors whose emissions somebody listens to on this node. */
  listenedTo(): string[];
  /** Hands those listeners what a job on another node emitted, or tells them that some was lost. */
  hear(actor: string, emission: EncodedEmission | 'lost'): void;
  /** Whether the node has closed or crashed. */
  isStopped(): boolean;
}

/** Says where actors run: all of them here, until a placement is set. */
export class Locator {
  readonly #here: Location;
  #placement: Placement | undefined;

  constructor(fencing: FencingToken | undefined, runsActors: boolean) {
    this.#here = runsActors ? { kind: 'local', fencing } : { kind: 'hold' };
  }

  get placement(): Placement | undefined {
    return this.#placement;
  }

  follow(placement: Placement): void {
    this.#placement = placement;
  }

  locate(actor: string): Location {
    return this.#placement?.locate(actor) ?? this.#here;
  }
}
