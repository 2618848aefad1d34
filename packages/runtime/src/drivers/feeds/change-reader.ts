import { decodeValue } from '@vertep/core';
import { isCutText } from '@vertep/store';
import type { ActorStatus, EntryRecord, FeedRecord, StateChange, Storage } from '@vertep/store';
import { type ActorState, statusOf } from '../../actor/state/state.js';
import type { Registry } from '../charts/registry.js';
import type { Journals } from '../journal/journals.js';
import type { Scheduler, Steps } from '../scheduler.js';
import { awaited } from './awaited.js';
import { Configurations } from './configurations.js';
import { Replays } from './replays.js';
import type { Change } from './subscription.js';

/** How many actors' configurations are kept. Past that, the older half is forgotten. */
const KNOWN_ACTORS = 200_000;
const PLACES_PER_QUESTION = 128;
/** Records without a large payload take about a microsecond, so the scheduler is asked only after so many. */
const RECORDS_PER_STEP = 64;
const LARGE_PAYLOAD = 4096;

/** What a `ChangeReader` works with. */
export interface ReaderPorts {
  storage: Pick<Storage, 'deletion' | 'feeds'>;
  registry: Pick<Registry, 'require' | 'version'>;
  journals: Journals;
  scheduler: Scheduler;
}

/** Copies the selected variables out of an actor. */
export type Selector = (state: ActorState) => Steps<Record<string, unknown>>;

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
  readonly #select: Selector | undefined;
  readonly #configurations: Configurations;
  readonly #replays: Replays;
  #known = new Map<string, Known>();

  constructor(ports: ReaderPorts, select: Selector | undefined) {
    this.#ports = ports;
    this.#select = select;
    this.#configurations = new Configurations(ports.registry);
    this.#replays = new Replays(ports);
  }

  changesOf(records: readonly FeedRecord[]): Promise<Change[]> {
    return this.#ports.scheduler.run('reads', this.#convert(records));
  }

  *#convert(records: readonly FeedRecord[]): Steps<Change[]> {
    if (this.#known.size > KNOWN_ACTORS) this.#known = new Map([...this.#known].slice(-KNOWN_ACTORS / 2));
    const changes: Change[] = [];
    let stored: Map<FeedRecord, string[] | undefined> | undefined;
    let version: string | undefined;
    for (let index = 0; index < records.length; index++) {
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
      let change = this.#fromRecord(record, undefined);
      if (!change && this.#isRecorded(record)) {
        stored ??= yield* awaited(this.#askStore(records.slice(index)));
        change = this.#fromRecord(record, stored.get(record));
      }
      change ??= yield* this.#byReplay(record);
      if (change) changes.push(change);
    }
    return changes;
  }

  /** Whether the record has all that its change needs, but for the states and the status before it. */
  #isRecorded({ change, followsGap }: EntryRecord): boolean {
    return change !== 'unknown' && !followsGap && !this.#select;
  }

  #fromRecord(record: EntryRecord, statesAfter: readonly string[] | undefined): Change | undefined {
    if (!this.#isRecorded(record)) return undefined;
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
    return changeOf(record, configuration, status, change?.variables ?? []);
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
    if (!replayed) return undefined;
    const { state, variables } = replayed;
    const [configuration, status] = [[...state.session!.configuration], statusOf(state) as ActorStatus];
    this.#known.set(record.actor, { position: state.position, configuration, status });
    const change = changeOf(record, configuration, status, variables);
    if (this.#select) change.data = yield* this.#select(state);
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
  variables: StateChange['variables'],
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
    variables: valuesOf(variables),
  };
}

/** A record may share its dates with a live actor, so a handler gets copies. */
function valuesOf(variables: StateChange['variables']): Change['variables'] {
  let values: Change['variables'] = {};
  for (const [name, stored] of variables) {
    const value = stored instanceof Date ? new Date(stored) : isCutText(stored) ? null : stored;
    if (name === '__proto__') values = { ...values, [name]: value };
    else values[name] = value;
  }
  return values;
}
