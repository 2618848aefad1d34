import type { VertepError } from '@vertep/core';
import type { Receipt } from '@vertep/runtime';
import type { ActorWrite, Entry, Message, StoredDeadLetter } from '@vertep/store';
import { DELETABLE, DeletionLedger } from './deletion-ledger.js';
import { JobLedger } from './job-ledger.js';
import type { World } from './world.js';

/** The id of a send: its sender, the position of the entry, and its index there. */
const SEND_ID = /^(?!urn:vertep:)(.+)\/entry\/(\d+)\/send\/(\d+)(?:\.[\w-]+)?$/;
/** The id of a message from a client that waits for each receipt: the client, and its count. */
const ORDERED_ID = /^(client\d+)\.(\d+)$/;
/** Charts defer only events with such names, and those keep their order only among themselves. */
const DEFERRABLE = /^deferrable\./;
const MOST_SENDS_PER_ENTRY = 1000;
const STATUS_AFTER: Partial<Record<Entry['kind'], ActorRecord['status']>> = {
  pause: 'paused',
  rewind: 'paused',
  resume: 'running',
  terminate: 'terminated',
};

/** All that has been committed for one actor. */
export class ActorRecord {
  readonly entries: Entry[] = [];
  /** The position at which each message id was journaled. */
  readonly positions: Map<string, number> = new Map();
  readonly deadLetters: Map<string, StoredDeadLetter> = new Map();
  /** The ids that were ever in its stored mailbox. */
  readonly mail: Set<string> = new Set();
  /** The due time of each timer that is set, and has neither fired nor been cancelled. */
  readonly timers: Map<string, number> = new Map();
  /** For each sender, the place of its latest message among all that it sent. */
  readonly latest: Map<string, number> = new Map();

  /** What operators have made of it. */
  status: 'running' | 'paused' | 'terminated' = 'running';

  /** Whether a message has had its turn, or is a dead letter. */
  settled(messageId: string): boolean {
    return this.positions.has(messageId) || this.deadLetters.has(messageId);
  }
}

/** Watches every commit, receipt and effect, and checks safety at the moment that it could be broken. */
export class Ledger {
  readonly actors: Map<string, ActorRecord> = new Map();
  /** The messages whose senders were told that they are durable. */
  readonly acknowledged: { actor: string; messageId: string }[] = [];
  readonly jobs: JobLedger;
  readonly deletions: DeletionLedger;
  turns = 0;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.jobs = new JobLedger(world);
    this.deletions = new DeletionLedger(world);
  }

  of(actor: string): ActorRecord {
    let record = this.actors.get(actor);
    if (!record) this.actors.set(actor, (record = new ActorRecord()));
    return record;
  }

  head(actor: string): number {
    return this.actors.get(actor)?.entries.length ?? 0;
  }

  /** The store has taken these writes, but for those that it refused. */
  record(who: string, writes: readonly ActorWrite[], refusals: readonly (VertepError | undefined)[]): void {
    // A message must not ride in the same commit as the entry that sends it, so all are checked before any counts.
    writes.forEach((write, index) => !refusals[index] && this.#checkCauses(write));
    writes.forEach((write, index) => {
      const refusal = refusals[index];
      this.#world.trace?.(who, `${write.actor} ${refusal ? `is refused: ${refusal.code}` : describe(write)}`);
      if (!refusal) this.#take(who, write);
      else if (!['conflict', 'fenced', 'erased'].includes(refusal.code))
        this.#world.violate('no-gaps', `The store refused a write: ${refusal.message}`);
    });
  }

  /** A sender has been given a receipt. */
  sawReceipt(actor: string, { messageId, outcome, position }: Receipt): void {
    const record = this.of(actor);
    const durable =
      position === undefined
        ? outcome !== 'journaled' && (record.settled(messageId) || record.mail.has(messageId))
        : record.positions.get(messageId) === position;
    if (durable) this.acknowledged.push({ actor, messageId });
    else
      this.#world.violate(
        'acknowledged-is-durable',
        `${actor} does not hold ${messageId}, which is ${outcome}.`,
      );
  }

  /** Someone has been given a message. If an actor sent it, the entry that did so must be committed. */
  sawEffect(
    who: string,
    { messageId, name, payload }: Pick<Message, 'messageId' | 'name' | 'payload'>,
  ): void {
    const [, sender, position, index] = SEND_ID.exec(messageId) ?? [];
    if (sender === undefined) return;
    const send = this.of(sender).entries[Number(position) - 1]?.sends[Number(index)];
    if (send?.name === name && send.payload === payload) return;
    this.#world.violate(
      'commit-first',
      `${who} saw ${name} as ${messageId}, which no committed entry sends.`,
    );
  }

  /** Someone has been shown something of an actor's entry. */
  sawPosition(who: string, actor: string, position: number): void {
    if (position <= this.head(actor)) return;
    this.#world.violate('commit-first', `${who} saw entry ${position} of ${actor} before its commit.`);
  }

  #checkCauses({ actor, entries = [] }: ActorWrite): void {
    if (actor.startsWith(DELETABLE)) return;
    for (const { input } of entries)
      if (input && !input.messageId.startsWith(`${actor}/entry/`)) this.sawEffect(actor, input);
  }

  #take(who: string, write: ActorWrite): void {
    const { actor, entries = [], deadLetters = [], putTasks = [] } = write;
    if (actor.startsWith(DELETABLE)) {
      this.turns += entries.length;
      this.deletions.wrote(write);
      return this.jobs.wrote(who, write);
    }
    const record = this.of(actor);
    for (const entry of entries) this.#takeEntry(actor, record, entry);
    for (const letter of deadLetters) {
      const { messageId } = letter.message;
      const position = record.positions.get(messageId);
      if (
        position !== undefined &&
        position < (entries[0]?.position ?? Infinity) &&
        !record.deadLetters.has(messageId)
      )
        this.#world.violate(
          'exactly-once',
          `${messageId} is entry ${position} of ${actor}, and now a dead letter.`,
        );
      record.deadLetters.set(messageId, letter);
    }
    for (const { kind, id } of putTasks) if (kind === 'mail') record.mail.add(id);
    this.jobs.wrote(who, write);
  }

  #takeEntry(actor: string, record: ActorRecord, entry: Entry): void {
    const { position, input, time } = entry;
    const violate = (check: string, what: string): void =>
      this.#world.violate(check, `Entry ${position} of ${actor} ${what}.`);
    if (time < (record.entries.at(-1)?.time ?? -Infinity))
      violate('time-order', 'is older than the one before');
    if (record.entries.push(entry) !== position)
      violate('no-gaps', `follows entry ${record.entries.length - 1}`);
    this.turns++;
    if (record.status !== 'running' && entry.kind === 'input')
      violate('paused', `is a turn, but the actor is ${record.status}`);
    record.status = STATUS_AFTER[entry.kind] ?? record.status;
    if (input) {
      if (record.settled(input.messageId)) violate('exactly-once', `takes ${input.messageId} a second time`);
      record.positions.set(input.messageId, position);
      if (overtaken(record, input))
        violate('in-order', `takes ${input.messageId} after a later one of its sender`);
      if (/\/timer\/\d+$/.test(input.messageId) && input.messageId.startsWith(actor)) {
        const id = input.messageId.slice(`${actor}/entry/`.length);
        const dueAtMs = record.timers.get(id);
        if (dueAtMs === undefined) violate('cancelled-timer', `fires ${id}, which is not set`);
        else if (time < dueAtMs) violate('early-timer', `fires ${id} ${dueAtMs - time} ms early`);
        record.timers.delete(id);
      }
    }
    for (const { id, dueAtMs } of entry.timers) record.timers.set(id, dueAtMs);
    for (const id of entry.cancelled) record.timers.delete(id);
  }
}

function overtaken({ latest }: ActorRecord, { messageId, name, child }: Message): boolean {
  const [, sender, count, index = 0] = SEND_ID.exec(messageId) ?? ORDERED_ID.exec(messageId) ?? [];
  if (sender === undefined) return false;
  const lane = `${sender} ${child ?? ''} ${DEFERRABLE.test(name)}`;
  const place = Number(count) * MOST_SENDS_PER_ENTRY + Number(index);
  const before = latest.get(lane) ?? -1;
  latest.set(lane, place);
  return place < before;
}

function describe({
  entries = [],
  putTasks = [],
  removeTasks = [],
  jobs = [],
  deadLetters = [],
  snapshot,
}: ActorWrite): string {
  return [
    ...entries.map(
      ({ position, kind, input }) => `#${position} ${input ? `${input.name} (${input.messageId})` : kind}`,
    ),
    ...putTasks.map(({ kind, id, dueAtMs }) => `+${dueAtMs === null ? 'parked ' : ''}${kind} ${id}`),
    ...removeTasks.map(({ kind, id }) => `-${kind} ${id}`),
    ...jobs.map((job) =>
      job.kind === 'put'
        ? `+${job.job.status} job ${job.job.id}`
        : `${job.kind} job ${'id' in job ? job.id : ''}`,
    ),
    ...deadLetters.map(({ message, reason }) => `dead letter ${message.messageId} (${reason})`),
    ...(snapshot ? [`snapshot ${snapshot.position}`] : []),
  ].join(', ');
}
