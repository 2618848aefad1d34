import { SCXML_PROCESSOR, VertepError } from '@vertep/core';
import { type Entry, stamped } from '@vertep/store';
import { Sequel } from '../../actor/turn/sequel.js';
import type { InheritedRequest } from '../../actor/state/inheritance.js';
import { type ActorState, type RunningChart, chartsOf } from '../../actor/state/state.js';
import type { Unsent } from '../../actor/state/unsent.js';
import { stampOf } from '../../actor/turn/stamps.js';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { Steps } from '../../drivers/scheduler.js';
import type { Drivers } from '../wiring/wire.js';

export type InheritPorts = Pick<Drivers, 'directory' | 'journals' | 'logger' | 'scheduler' | 'storage'>;

/** They all go into one entry. */
const MOST_EARLIER_SENDS = 50_000;
/** A correlation id names the actor and the entry that made the request. */
const CORRELATION_ID = /^(.+)\/request\/(\d+)\.[^/]*$/;

/** Who takes over which state. The heir of a rewind is its source. */
interface Succession {
  source: string;
  position: number;
  /** The source's last entry. */
  head: number;
  heir: string;
}

/** The state that an actor had, with what its heir must know so as to send nothing twice under a new key. */
export async function stateToInherit(drivers: InheritPorts, succession: Succession): Promise<ActorState> {
  const { source, position, heir } = succession;
  const state = await drivers.journals.stateAfter(source, position);
  const sequel = new Sequel(state, heir === source, (unsent) => leadsToActor(drivers, unsent));
  if (sequel.isOver) return state;

  const requests = state.inherited?.requests ?? [];
  for (const chart of chartsOf(state)) {
    for (const id of chart.session.requests?.keys() ?? []) {
      if (requests.some(({ message }) => message.correlationId === id)) continue;
      const made = await findRequest(drivers, id);
      if (!made) continue;
      sequel.takeSend(made.unsent);
      requests.push(inheritRequest(state, chart, made.unsent, made.timeoutMs));
    }
  }
  await followSource(drivers, succession, sequel);
  for (const { message } of await drivers.storage.deadLetters(source)) sequel.takeAnswer(message);
  if (heir !== source)
    requests.forEach((request, index) => renameRequest(state, request, `${heir}/request/1.${index}`));
  const sent = sequel.sent();
  state.inherited = sent.size > 0 || requests.length > 0 ? { heirs: new Set(), sent, requests } : undefined;
  return state;
}

function leadsToActor({ directory }: InheritPorts, { to, type }: Unsent): boolean {
  const { address, transport } = directory.destinationOf(to, type);
  return transport === undefined && directory.parse(address) !== undefined;
}

/** Replays the entry that sent a request. One to a chart of the same actor has no send, and needs none. */
async function findRequest(
  drivers: InheritPorts,
  correlationId: string,
): Promise<{ unsent: Unsent; timeoutMs: number | undefined } | undefined> {
  const { journals, scheduler, storage } = drivers;
  const [, actor, madeAt] = CORRELATION_ID.exec(correlationId) ?? [];
  if (actor === undefined) return undefined;
  const state = await journals.stateToGoOnFrom(actor, Number(madeAt) - 1);
  for await (const page of journals.pages(actor, Number(madeAt), await storage.head(actor))) {
    for (const entry of page) {
      const draft = await scheduler.run('reads', journals.replay(state, entry));
      const unsent = draft.unsent?.find(({ message }) => message.correlationId === correlationId);
      const timeout = state.agenda
        ?.toArray()
        .find(({ delayed, message }) => delayed && message.answers === correlationId);
      if (unsent) return { unsent, timeoutMs: timeout && timeout.dueAtMs - entry.time };
      // A fork names its requests in its first entry, and sends them when it is resumed.
      if (!state.paused) return undefined;
    }
  }
  return undefined;
}

/** Takes the request's timeout off the agenda, since it begins again with the request. */
function inheritRequest(
  { agenda }: ActorState,
  { path: owner }: RunningChart,
  { to, type = SCXML_PROCESSOR, fromContent, message: { name, payload, sendId, correlationId } }: Unsent,
  timeoutMs: number | undefined,
): InheritedRequest {
  for (const timeout of agenda?.named(owner, 'request', correlationId!) ?? []) agenda!.remove(timeout);
  const message = { name, payload, sendId, correlationId };
  return { owner, to, type, fromContent: fromContent === true, message, timeoutMs };
}

/** An answer may be sent to the correlation id itself, so a fork needs ids under its own address. */
function renameRequest(state: ActorState, { owner, message }: InheritedRequest, plain: string): void {
  const former = message.correlationId!;
  const { requests } = chartsOf(state).find(({ path }) => path === owner)?.session ?? {};
  const declaration = requests?.get(former);
  message.correlationId = stamped(plain, stampOf(former));
  if (declaration && requests!.delete(former)) requests!.set(message.correlationId, declaration);
}

/** Replays what the source went on to do, for as long as any of it comes of what it had pending. */
async function followSource(
  drivers: InheritPorts,
  { source, position, head }: Succession,
  sequel: Sequel,
): Promise<void> {
  const { journals, scheduler, logger } = drivers;
  if (position === head) return;
  const state = await journals.stateAfter(source, position);
  const follow = function* (page: Entry[]): Steps<void> {
    for (const entry of page) sequel.takeTurn(entry, yield* journals.replay(state, entry));
  };
  try {
    for await (const page of journals.pages(source, position + 1, head)) {
      await scheduler.run('reads', follow(page));
      if (sequel.size > MOST_EARLIER_SENDS)
        throw new VertepError(
          'control-refused',
          `What ${source} had pending at position ${position} has since led to over ${MOST_EARLIER_SENDS} sends, which is too many to keep their keys. Choose a later position.`,
        );
      if (sequel.isOver) return;
    }
  } catch (error) {
    if (!(error instanceof ReplayDivergenceError)) throw error;
    logger.warn(
      `Entry ${error.position} does not replay, so what was sent from there on cannot keep its key.`,
      { actor: source },
    );
  }
}
