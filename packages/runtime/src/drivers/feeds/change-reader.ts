import { decodeValue } from '@vertep/core';
import { FEED_PAGE_BYTES } from '@vertep/store';
import type {
  ActorStatus,
  EntryRecord,
  FeedPage,
  FeedQuery,
  FeedRecord,
  StateChange,
  Storage,
} from '@vertep/store';
import { statusOf } from '../../actor/state/state.js';
import type { Registry } from '../charts/registry.js';
import type { Journals } from '../journal/journals.js';
import type { Scheduler, Steps } from '../scheduler.js';
import { awaited } from './awaited.js';
import { Configurations } from './configurations.js';
import { Replays, type VariableCopier, lacksVariables } from './replays.js';
import type { Change } from './subscription.js';
import { type Variables, sizeOf, storedVariables } from './variables.js';

/** How many actors' configurations are kept. Past that, the older half is forgotten. */
const KNOWN_ACTORS = 200_000;
const PLACES_PER_QUESTION = 128;
/** Records without a large payload take about a microsecond, so the scheduler is asked only after so many. */
const RECORDS_PER_STEP = 64;
const LARGE_PAYLOAD = 4096;
const RECORDS_AHEAD = 256;

/** What a `ChangeReader` works with. */
export interface ReaderPorts {
  storage: Pick<Storage, 'deletion' | 'feeds'>;
  registry: Pick<Registry, 'require' | 'version'>;
  journals: Journals;
  scheduler: Scheduler;
}

/** What a `ChangeReader` needs to give variables that the store does not hold. */
export interface Selection {
  copy: VariableCopier;
  /** The variables for each change's `data`. */
  names: readonly string[] | undefined;
}

/** An actor after the last of its entries that was read. */
interface Known {
  position: number;
  configuration: readonly string[];
  status: ActorStatus;
}

/**
 * Turns a feed's records into changes. A record says which states were entered and left, so this keeps each actor's
 * configuration. For an actor that it does not know, it asks the store, and replays only if that cannot tell.
 */
export class ChangeReader {
  readonly #ports: ReaderPorts;
  readonly #select: readonly string[] | undefined;
  readonly #copy: VariableCopier;
  readonly #configurations: Configurations;
  readonly #replays: Replays;
  #known = new Map<string, Known>();
  /** How many records have lately fitted in a batch. */
  #limit = Infinity;

  constructor(ports: ReaderPorts, { copy, names }: Selection) {
    this.#ports = ports;
    this.#select = names;
    this.#copy = copy;
    this.#configurations = new Configurations(ports.registry);
    this.#replays = new Replays(ports, copy);
  }

  /** Reads a page, with its changes. It reads a shorter one if replay makes the changes too large for a batch. */
  async read(query: FeedQuery): Promise<FeedPage & { changes: Change[] }> {
    const { storage, scheduler } = this.#ports;
    for (;;) {
      const limit = Math.min(query.limit, this.#limit);
      const page = await storage.feeds.read({ ...query, limit });
      if (page.records.length === 0) return { ...page, changes: [] };
      const { changes, taken, bytes } = await scheduler.run('reads', this.#convert(page.records));
      if (taken === page.records.length) {
        if (bytes < FEED_PAGE_BYTES / 4) this.#limit *= 2;
        return { ...page, changes };
      }
      this.#limit = Math.ceil(Math.min(taken, limit) / 2);
    }
  }

  /** Stops once the variables that replay gave come to the size of a batch. */
  *#convert(records: readonly FeedRecord[]): Steps<{ changes: Change[]; taken: number; bytes: number }> {
    if (this.#known.size > KNOWN_ACTORS) this.#known = new Map([...this.#known].slice(-KNOWN_ACTORS / 2));
    const changes: Change[] = [];
    let stored: Map<FeedRecord, string[] | undefined> | undefined;
    let version: string | undefined;
    let [index, bytes] = [0, 0];
    for (; index < records.length && (bytes < FEED_PAGE_BYTES || index < 2); index++) {
      const record = records[index]!;
      if (record.kind === 'erasure') {
        changes.push(this.#erase(record.actor, record.time));
        continue;
      }
      const { entry } = record;
      if (index % RECORDS_PER_STEP === 0 || (entry.input?.payload?.length ?? 0) > LARGE_PAYLOAD) yield;
      if (entry.version !== version && !this.#configurations.knows(entry.version))
        yield this.#ports.registry.require([entry.version]);
      ({ version } = entry);
      let change = this.#isRecorded(record) ? this.#fromRecord(record, undefined) : undefined;
      if (!change && this.#isRecorded(record)) {
        stored ??= yield* awaited(this.#askStore(records.slice(index)));
        change = this.#fromRecord(record, stored.get(record));
      }
      if (change) this.#replays.pass(record);
      else {
        if (this.#replays.mustLoad(record))
          yield* awaited(this.#replays.loadAhead(this.#toReplay(records, index)));
        change = yield* this.#byReplay(record);
        bytes += sizeOf(change?.variables) + sizeOf(change?.data);
      }
      if (change) changes.push(change);
    }
    return { changes, taken: index, bytes };
  }

  /** The record at an index, and those soon after it that will be replayed too. */
  *#toReplay(records: readonly FeedRecord[], from: number): Iterable<EntryRecord> {
    for (const record of records.slice(from, from + RECORDS_AHEAD)) {
      if (record.kind === 'erasure') return;
      if (record === records[from] || !this.#isRecorded(record)) yield record;
    }
  }

  /** Whether the record has all that its change needs, but for the states and the status before it. */
  #isRecorded(record: EntryRecord): boolean {
    return !this.#select && !lacksVariables(record);
  }

  #fromRecord(record: EntryRecord, statesAfter: readonly string[] | undefined): Change | undefined {
    const { position, version, kind } = record.entry;
    const change = record.change as StateChange | undefined;
    const last = this.#known.get(record.actor);
    const before = last?.position === position - 1 ? last : undefined;
    // An actor takes input only while it runs, and an entry that ends it says so.
    const status = change?.status ?? before?.status ?? (kind === 'input' ? 'running' : undefined);
    const states = change?.version === undefined ? statesAfter : change.entered;
    const configuration = states
      ? this.#configurations.of(version, states)
      : before && this.#configurations.after(version, before.configuration, change);
    if (!status || !configuration) return undefined;
    if (before) {
      before.position = position;
      before.configuration = configuration;
      before.status = status;
    } else this.#known.set(record.actor, { position, configuration, status });
    return changeOf(record, configuration, status, storedVariables(change?.variables ?? []));
  }

  /** The stored states after the first record of each actor that is not known. */
  async #askStore(records: readonly FeedRecord[]): Promise<Map<FeedRecord, string[] | undefined>> {
    const firsts = new Map<string, EntryRecord>();
    for (const record of records)
      if (record.kind === 'entry' && !firsts.has(record.actor)) firsts.set(record.actor, record);
    const wanted = [...firsts.values()].filter(
      (record) =>
        this.#isRecorded(record) &&
        record.entry.position > 1 &&
        this.#known.get(record.actor)?.position !== record.entry.position - 1,
    );
    const answers = new Map<FeedRecord, string[] | undefined>();
    for (let start = 0; start < wanted.length; start += PLACES_PER_QUESTION) {
      const part = wanted.slice(start, start + PLACES_PER_QUESTION);
      const places = part.map(({ actor, entry }) => ({ actor, position: entry.position }));
      (await this.#ports.storage.feeds.statesAfter(places)).forEach((states, i) =>
        answers.set(part[i]!, states),
      );
    }
    return answers;
  }

  *#byReplay(record: EntryRecord): Steps<Change | undefined> {
    const replayed = yield* this.#replays.after(record);
    // What the store holds of an entry that cannot be made again is still worth telling.
    if (!replayed)
      return record.change === 'unknown' || this.#select ? undefined : this.#fromRecord(record, undefined);
    const { state, variables } = replayed;
    const [configuration, status] = [[...state.session!.configuration], statusOf(state) as ActorStatus];
    this.#known.set(record.actor, { position: state.position, configuration, status });
    const change = changeOf(record, configuration, status, variables);
    if (this.#select) change.data = yield* this.#copy(state, this.#select);
    return change;
  }

  #erase(address: string, time: number): Change {
    this.#known.delete(address);
    this.#replays.forget(address);
    const change = { address, position: 0, time, event: undefined, configuration: [], variables: {} };
    return { ...change, status: 'erased', ...(this.#select && { data: {} }) };
  }
}

function changeOf(
  { actor, entry: { position, time, input } }: EntryRecord,
  configuration: readonly string[],
  status: ActorStatus,
  variables: Variables,
): Change {
  return {
    address: actor,
    position,
    time,
    event: input && {
      name: input.name,
      data: input.payload === undefined ? undefined : decodeValue(input.payload),
    },
    configuration: configuration.slice(),
    status,
    variables,
  };
}
