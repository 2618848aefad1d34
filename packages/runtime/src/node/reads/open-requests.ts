import { type ActorState, chartsOf } from '../../actor/state/state.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'storage'>;

/** Each one costs a read of the entry that made it. */
const MOST_DESCRIBED = 100;

/** A request that a state has made, and that has had no answer. */
export interface OpenRequest {
  correlationId: string;
  /** The state that made it. */
  state: string;
  /** What it sent, where and when. They are missing if its entry is gone, and past an actor's first 100 requests. */
  event?: string;
  to?: string;
  sentAtMs?: number;
  timesOutAtMs: number | undefined;
}

/** The open requests of an actor and of the charts that it has invoked. */
export async function openRequestsOf(drivers: Ports, state: ActorState): Promise<OpenRequest[]> {
  const requests = chartsOf(state).flatMap(({ path, session }) =>
    Array.from(session.requests ?? [], ([correlationId, { stateId }]): OpenRequest => {
      const timesOutAtMs = state.agenda?.named(path, 'request', correlationId)[0]?.dueAtMs;
      return { correlationId, state: stateId, timesOutAtMs };
    }),
  );
  const { first } = requests.length > 0 ? await drivers.storage.deletion.extent(state.address) : { first: 1 };
  for (const request of requests.slice(0, MOST_DESCRIBED)) {
    const position = Number(
      /\/request\/(\d+)\./.exec(request.correlationId.slice(state.address.length))?.[1],
    );
    const [entry] = position >= first ? await drivers.storage.read(state.address, position, 1) : [];
    const send = entry?.sends.find(({ correlationId }) => correlationId === request.correlationId);
    if (send) Object.assign(request, { event: send.name, to: send.to, sentAtMs: entry!.time });
  }
  return requests;
}
