import { messageOf } from '@vertep/core';
import { Activations } from './activation/activations.js';
import type { Surroundings } from './actor/state.js';
import { DEFAULT_SURROUNDINGS } from './actor/state.js';
import { NodeStateError, SimulatedCrashError } from './errors.js';
import type { ActorKind } from './invocation/actor-kinds.js';
import { Asks } from './messaging/asks.js';
import { Directory } from './messaging/directory.js';
import type { Placement } from './messaging/placement.js';
import { StoredMailWriter } from './messaging/stored-mail.js';
import type { Logger } from './logger.js';
import type { Settings } from './settings.js';
import type { Shell } from './shell/shell.js';
import { Work } from './shell/work.js';
import { Probe } from './telemetry/probe.js';
import { Wake } from './timers/wake.js';
import { Committer } from './turn/committer.js';
import { Deduplicator } from './turn/deduplication.js';
import { Registry } from './versions/registry.js';
import type { Storage } from '@vertep/store';

/** The parts of one node, which reach each other through this. */
export class Parts {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly shell: Shell;
  readonly logger: Logger;
  readonly nodeId: string;
  readonly hasSchemeMailboxes: boolean;
  readonly work: Work;
  readonly registry: Registry;
  readonly directory: Directory;
  readonly activations: Activations;
  readonly committer: Committer;
  readonly deduplicator: Deduplicator;
  readonly storedMail: StoredMailWriter;
  readonly wake: Wake;
  readonly asks: Asks;
  readonly probe: Probe | undefined;
  readonly actorKinds: Map<string, ActorKind> = new Map();
  /** Called after each commit that extends the journal of the actor that is their key. */
  readonly watchers: Map<string, Set<() => void>> = new Map();
  /** By actor, the last send that waits for an asynchronous validator, its own or an earlier send's. */
  readonly validating: Map<string, Promise<unknown>> = new Map();
  /** Aborts when the node closes or crashes. */
  readonly stopping: AbortController = new AbortController();
  placement: Placement | undefined;
  status: 'new' | 'started' | 'closing' | 'closed' | 'crashed' = 'new';
  /** What a live turn runs under. It is replaced, never changed. */
  surroundings: Surroundings = DEFAULT_SURROUNDINGS;
  #idCount = 0;

  constructor(settings: Settings) {
    this.settings = settings;
    this.storage = settings.storage;
    this.shell = settings.shell;
    this.logger = settings.logger;
    this.nodeId = this.shell.randomId();
    this.hasSchemeMailboxes = Object.keys(settings.mailboxesForScheme).length > 0;
    this.work = new Work(this.shell, (error) => {
      if (!this.stopped) this.logger.error(`Background work failed: ${messageOf(error)}`, { error });
    });
    this.registry = new Registry(this);
    this.directory = new Directory(this);
    this.activations = new Activations(this);
    this.committer = new Committer(this);
    this.deduplicator = new Deduplicator(this);
    this.storedMail = new StoredMailWriter(this);
    this.wake = new Wake(this);
    this.asks = new Asks(this);
    this.probe = settings.telemetry && new Probe(this, settings.telemetry);
    this.updateSurroundings();
  }

  get stopped(): boolean {
    return this.status === 'closed' || this.status === 'crashed';
  }

  /** A message id that no other process makes. The counter keeps a node's ids together in the store's index. */
  newId(): string {
    return `${this.nodeId}.${(this.#idCount++).toString(36).padStart(5, '0')}`;
  }

  updateSurroundings(): void {
    const { microsteps, scriptSteps, payloadBytes, payloadNesting, chartNesting } = this.settings.limits;
    const limits = { microsteps, scriptSteps, payloadBytes, payloadNesting, chartNesting };
    const next = { processors: this.directory.processors(), limits };
    if (JSON.stringify(next) !== JSON.stringify(this.surroundings)) this.surroundings = next;
  }

  /** Why the node takes no work at present. */
  refusal(): Error {
    if (this.status === 'crashed') return new SimulatedCrashError(this.settings.crashAt!.point);
    return this.status === 'new'
      ? new NodeStateError(
          'not-started',
          'The node is not started. Call `await node.start()` before sending.',
        )
      : new NodeStateError('closed', 'The node is closed. Send to another node, with the same message id.');
  }

  /** Stops at once. Whoever still waits is rejected. */
  halt(status: 'closed' | 'crashed'): void {
    if (this.stopped) return;
    this.status = status;
    this.stopping.abort(this.refusal());
    this.wake.stop();
    this.committer.stop();
    this.activations.dropAll(this.refusal());
    this.asks.rejectAll(this.refusal());
  }
}
