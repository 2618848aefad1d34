import type { FencingToken, Storage, Task } from '@vertep/store';
import type { Logger } from '../logger.js';
import type { Shell } from '../shell/shell.js';
import type { Envelope, Receipt } from './envelope.js';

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
  /**
   * Asked when an actor needs a worker or an actor kind that this node lacks. If the answer is true, the actor
   * waits, and the placement moves it to a node that has that ability once there is one.
   */
  seek?(actor: string, ability: string): boolean;
  /** Carries the answer to an `ask` that another node made, to the node with that `PlacementHost.nodeId`. */
  answer?(nodeId: string, envelope: Envelope): Promise<void>;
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
  /** The addresses of this node's workers, and the invoke types of its actor kinds. */
  abilities(): string[];
  /** Whether the node has closed or crashed. */
  isStopped(): boolean;
}
