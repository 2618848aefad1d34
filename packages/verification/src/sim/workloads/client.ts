import { VertepError } from '@vertep/core';
import type { ActorView, EventInput, Node } from '@vertep/runtime';
import type { Sighting } from '../checks/agreement.js';
import { readFresh } from '../checks/fresh-read.js';
import { CONNECTION_LOST, type SimProcess } from '../world/process.js';
import type { Random } from '../world/random.js';
import type { World } from '../world/world.js';

/** A node that has started, and the process that it runs in. */
export interface Server {
  node: Node;
  process: SimProcess;
}

/** The codes with which a sound node may refuse a call while faults strike. */
const PASSING_TROUBLE = new Set(['storage', 'closed', 'moved', 'limit-exceeded', 'ask-timeout']);

/** A program outside the actor system. It calls any node, and gives up only when the faults have stopped. */
export class Client {
  readonly world: World;
  readonly random: Random;
  readonly sightings: Sighting[] = [];
  readonly #name: string;
  readonly #pickServer: () => Server | undefined;
  #sent = 0;

  constructor(world: World, index: number, pickServer: () => Server | undefined) {
    this.world = world;
    this.random = world.random;
    this.#name = `client${index}`;
    this.#pickServer = pickServer;
  }

  /**
   * Makes one call on some node.
   * @param refusals The codes of errors that this call may get, besides those that faults cause.
   * @returns Undefined if it failed.
   */
  async attempt<Result>(
    request: (node: Node, process: SimProcess) => Promise<Result>,
    refusals: readonly string[] = [],
  ): Promise<{ result: Result } | undefined> {
    const server = this.#pickServer();
    try {
      if (server) return { result: await server.process.call(() => request(server.node, server.process)) };
    } catch (error) {
      const code = error instanceof VertepError ? error.code : '';
      if (error !== CONNECTION_LOST && !PASSING_TROUBLE.has(code) && !refusals.includes(code)) throw error;
      if (refusals.includes(code)) return undefined;
    }
    await this.world.scheduler.sleep(this.random.between(5, 100));
    return undefined;
  }

  /** Sends and waits for the receipt, so that this client's messages have an order. */
  send(to: string, event: EventInput): Promise<void> {
    return this.#sendUntilHeard(to, event, `${this.#name}.${++this.#sent}`);
  }

  /** Sends several events at once: some under ids of its own, and some once only, under ids of the node's. */
  async sendAtOnce(to: string, events: readonly EventInput[]): Promise<void> {
    await Promise.all(
      events.map((event) =>
        this.random.chance(0.5)
          ? this.#sendOnce(to, event, undefined)
          : this.#sendUntilHeard(to, event, `loose.${this.world.serial()}`),
      ),
    );
  }

  async #sendUntilHeard(to: string, event: EventInput, id: string): Promise<void> {
    const { world } = this;
    if (world.strikes('client sends twice', 0.01, this.#name)) {
      world.scheduler.after(
        this.random.pick([0, 3, 300]),
        () => world.calm || world.spawn(this.#sendOnce(to, event, id)),
      );
    }
    while (!world.calm && !(await this.#sendOnce(to, event, id)));
  }

  async #sendOnce(to: string, event: EventInput, id: string | undefined): Promise<boolean> {
    const answer = await this.attempt(async (node, process) => {
      const receipt = await node.send(to, event, { id });
      if (process.alive) {
        this.world.trace?.(process.name, `${to} acknowledges ${receipt.messageId} as ${receipt.outcome}`);
        this.world.ledger.sawReceipt(to.replace(/\/invoke\/.*/, ''), receipt);
      }
    });
    return answer !== undefined;
  }

  /** Reads an actor's state, which must be committed, and no older than the call. */
  async read(actor: string): Promise<ActorView | undefined> {
    const read = async (): Promise<ActorView | undefined> =>
      (await this.attempt((node) => node.state(actor)))?.result;
    const view = await readFresh(this.world, actor, read);
    if (view) this.#saw(actor, view);
    return view;
  }

  /** Follows an actor for a while. It must be shown each committed state in turn. */
  async watch(actor: string, spanMs: number): Promise<void> {
    let last: ActorView | undefined;
    await this.attempt(async (node, process) => {
      const subscription = node.watch(actor).subscribe({
        next: (view) => {
          this.world.ledger.sawPosition(this.#name, actor, view.position);
          if (last && view.position !== last.position + 1)
            this.world.violate(
              'no-gaps',
              `A watch of ${actor} went from ${last.position} to ${view.position}.`,
            );
          last = view;
        },
        error: (error: unknown) => this.world.spawn(Promise.reject(error)),
      });
      await process.sleep(spanMs);
      subscription.unsubscribe();
    });
    if (last) this.#saw(actor, last);
  }

  #saw(actor: string, view: ActorView): void {
    this.world.ledger.sawPosition(this.#name, actor, view.position);
    if (view.position > 0) this.sightings.push({ actor, view });
  }
}
