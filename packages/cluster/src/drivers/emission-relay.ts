import type { EmissionCarrier, EncodedEmission, PlacementHost } from '@vertep/runtime';
import { EmissionQueue } from '../machines/emission-queue.js';
import type { Listening, Request } from '../protocol/frames.js';
import type { Channel } from './channel.js';
import type { LeaseKeeper } from './lease-keeper.js';
import type { Peers } from './peers.js';

interface Ports {
  selfId: string;
  host: Pick<PlacementHost, 'listenedTo' | 'hear'>;
  keeper: Pick<LeaseKeeper, 'table'>;
  peers: Pick<Peers, 'linked' | 'channelTo'>;
}

/** What passes between this member and one other. It outlasts a link, so a link that is soon back loses nothing. */
interface Exchange {
  /** The actors that the other listens to. */
  wanted: Set<string>;
  queue: EmissionQueue;
  /** Set while a batch is on its way. */
  sending: Promise<void> | undefined;
  /** The link on which the other was last told what this member listens to. */
  toldOn: Channel | undefined;
  /** How many items of the other's queue have been heard here. */
  heard: { queue: number; count: number } | undefined;
}

/** Carries what jobs emit to the members that listen. Each member tells all others which actors it listens to. */
export class EmissionRelay implements EmissionCarrier {
  readonly #ports: Ports;
  readonly #exchanges = new Map<string, Exchange>();
  #queueCount = 0;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  listen(actor: string, isListening: boolean): void {
    for (const { toldOn } of this.#exchanges.values())
      toldOn?.send({ type: 'listening', change: isListening ? 'add' : 'remove', actors: [actor] });
  }

  isWanted(actor: string): boolean {
    for (const { wanted } of this.#exchanges.values()) if (wanted.has(actor)) return true;
    return false;
  }

  send(actor: string, emission: EncodedEmission): void {
    for (const [memberId, exchange] of this.#exchanges) {
      if (!exchange.wanted.has(actor)) continue;
      // Word of the loss ends the member's listeners. It asks again when it has a new one.
      if (!exchange.queue.add({ actor, emission })) exchange.wanted.delete(actor);
      this.#flush(memberId, exchange);
    }
  }

  /** A member has said what it listens to. */
  noteListening(memberId: string, { change, actors }: Listening): void {
    const { wanted } = this.#exchangeWith(memberId);
    if (change === 'only') wanted.clear();
    for (const actor of actors) wanted[change === 'remove' ? 'delete' : 'add'](actor);
  }

  /** Hands a member's batch to this node's listeners, but for what they have heard already. */
  receive({ from, queue, first, items }: Extract<Request, { type: 'emitted' }>): void {
    const exchange = this.#exchangeWith(from);
    const count = exchange.heard?.queue === queue ? Math.max(exchange.heard.count, first) : first;
    exchange.heard = { queue, count: Math.max(count, first + items.length) };
    for (const { actor, emission } of items.slice(count - first)) this.#ports.host.hear(actor, emission);
  }

  /** Call it when a link has opened, and at each heartbeat. */
  followLinks(): void {
    const { peers, keeper, host } = this.#ports;
    for (const memberId of this.#exchanges.keys())
      if (!peers.channelTo(memberId) && !keeper.table.members.has(memberId)) this.#exchanges.delete(memberId);
    for (const memberId of peers.linked()) {
      const [exchange, channel] = [this.#exchangeWith(memberId), peers.channelTo(memberId)!];
      if (exchange.toldOn !== channel)
        channel.send({ type: 'listening', change: 'only', actors: host.listenedTo() });
      exchange.toldOn = channel;
      this.#flush(memberId, exchange);
    }
  }

  /** Resolves once all that has been emitted has gone, or has no link to go by. */
  async sent(): Promise<void> {
    for (const exchange of this.#exchanges.values()) while (exchange.sending) await exchange.sending;
  }

  #exchangeWith(memberId: string): Exchange {
    let exchange = this.#exchanges.get(memberId);
    if (!exchange) {
      exchange = {
        wanted: new Set(),
        queue: new EmissionQueue(this.#queueCount++),
        sending: undefined,
        toldOn: undefined,
        heard: undefined,
      };
      this.#exchanges.set(memberId, exchange);
    }
    return exchange;
  }

  #flush(memberId: string, exchange: Exchange): void {
    const { peers, selfId } = this.#ports;
    const channel = peers.channelTo(memberId);
    if (exchange.sending || exchange.queue.isEmpty || !channel) return;
    const batch = exchange.queue.batch();
    exchange.sending = channel.call({ type: 'emitted', from: selfId, ...batch }).then(
      () => {
        exchange.queue.remove(batch.items.length);
        exchange.sending = undefined;
        this.#flush(memberId, exchange);
      },
      // The link is closed or overloaded. `followLinks` sends the batch again.
      () => (exchange.sending = undefined),
    );
  }
}
