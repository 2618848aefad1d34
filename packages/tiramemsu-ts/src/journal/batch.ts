import {
  type ActorWrite,
  encodeEntry,
  endOf,
  type Entry,
  keyChanges,
  netStates,
  type Scalar,
  type StateChange,
  type VariableIndex,
} from '@vertep/store';
import { ANCHOR_INTERVAL } from '../format/constants.js';
import { JobRounds } from '../jobs/job-program.js';
import type { SqlValue } from '../sqlite/connection.js';
import { toSqlText } from '../sqlite/text.js';
import { encodeChange, encodeScalar } from '../state/change-codec.js';
import { STEP_NAMES, type Step } from './commit-program.js';
import { sealOf } from './entry-rows.js';
import { hashOf } from '../file/addresses.js';
import { messageKey } from './message-key.js';
import type { Names } from './names.js';

/** Turns writes into the arguments of one commit. `commit-program.ts` gives the shape of each step's rows. */
export class Batch {
  /** Versions and types that have no number yet. While there are any, the batch cannot run. */
  readonly unnamed = new Set<string>();
  readonly #names: Names;
  readonly #indexes: readonly VariableIndex[];
  readonly #rows: Partial<Record<Step, unknown[]>> = {};
  readonly #epochs = new Map<string, number>();
  #jobs: JobRounds | undefined;
  #addsHistory = false;
  #entriesToCome: number;

  constructor(writes: readonly ActorWrite[], names: Names, indexes: readonly VariableIndex[]) {
    this.#names = names;
    this.#indexes = indexes;
    this.#entriesToCome = writes.reduce((count, write) => count + (write.entries?.length ?? 0), 0);
    for (const write of writes) this.#addWrite(write);
  }

  /** The arguments of `COMMIT`. */
  arguments(timeMs: number, toIndex: string | null = null): SqlValue[] {
    return STEP_NAMES.map((step) => {
      if (step === 'transaction') return this.#addsHistory ? timeMs : null;
      if (step === 'toIndex') return toIndex;
      if (step === 'lastIndex') return this.#indexes.at(-1)?.id ?? 0;
      const rows = step === 'jobs' ? this.#jobs?.rounds : this.#rows[step];
      return rows ? JSON.stringify(rows) : null;
    });
  }

  #add(step: Step, row: unknown): void {
    (this.#rows[step] ??= []).push(row);
  }

  #nameId(name: string): number | undefined {
    const id = this.#names.idOf(name);
    if (id === undefined) this.unnamed.add(name);
    return id;
  }

  #addWrite(write: ActorWrite): void {
    const { expected, generation, letterCount, fencing, entries = [], changes = [] } = write;
    const address = toSqlText(write.actor);
    if (fencing && this.#epochs.get(fencing.scope) !== fencing.epoch) {
      this.#epochs.set(fencing.scope, fencing.epoch);
      this.#add('fences', [toSqlText(fencing.scope), fencing.epoch]);
    }
    if (!expected) this.#add('actors', [address, hashOf(write.actor)]);
    if (generation || letterCount || entries.length === 0)
      this.#add('heads', [address, expected, generation, letterCount]);
    if (entries.length > 0) {
      entries.forEach((entry, index) => this.#addEntry(address, entry, index > 0, changes[index], write));
      this.#addState(entries, changes);
      if (this.#indexes.length > 0)
        keyChanges(this.#indexes, write).forEach((key, id) => this.#add('sortKeys', [address, id, key]));
    }
    this.#addChores(address, write);
  }

  #addEntry(
    address: string,
    entry: Entry,
    follows: boolean,
    change: StateChange | undefined,
    { generation, letterCount }: ActorWrite,
  ): void {
    const key = entry.input ? messageKey(entry.input.messageId) : null;
    const changeJson = change ? encodeChange(change, entry.version) : null;
    // A fraction goes as text, because the checksum needs it back to the last bit.
    const time = Number.isSafeInteger(entry.time) ? entry.time : String(entry.time);
    this.#addsHistory = true;
    this.#entriesToCome--;
    const row = [
      address,
      entry.position,
      +follows,
      key,
      time,
      this.#nameId(entry.version),
      sealOf(changeJson, key),
      changeJson,
      encodeEntry(entry),
    ];
    if (!follows) row.push(generation, letterCount);
    this.#add('entries', row);
  }

  /** The working tables hold only the present, so they get what the entries come to in the end. */
  #addState(entries: readonly Entry[], changes: readonly (StateChange | undefined)[]): void {
    const entry = this.#entriesToCome;
    const first = entries[0]!;
    const last = entries[entries.length - 1]!;
    let version: string | undefined;
    let status: string | undefined;
    for (const change of changes) {
      version = change?.version ?? version;
      status = change?.status ?? status;
    }
    if (first.position === 1) {
      const { chartType = '', key = '' } = changes[0]?.identity ?? {};
      const versionId = this.#nameId(version ?? first.version);
      this.#add('newProfiles', [
        entry,
        this.#nameId(chartType),
        toSqlText(key),
        versionId,
        status ?? 'running',
        endOf(entries, changes),
      ]);
    } else if (version !== undefined || status) {
      this.#add('profiles', [
        entry,
        version === undefined ? null : this.#nameId(version),
        status,
        endOf(entries, changes),
      ]);
      if (version !== undefined) this.#add('leaveAllBut', [entry]);
    }
    const states = netStates(entries, changes);
    states?.times.forEach((time, id) => {
      const storedId = states.kept.get(id);
      if (storedId !== undefined) this.#add('leaveAllBut', [entry, toSqlText(id), time, toSqlText(storedId)]);
      else this.#add(time === null ? 'leave' : 'enter', [entry, toSqlText(id), time]);
    });
    for (const [name, value] of finalVariables(changes)) {
      if (value === null) this.#add('unset', [entry, toSqlText(name)]);
      else this.#add('set', [entry, toSqlText(name), encodeScalar(value)]);
    }
    if (last.position - (last.position % ANCHOR_INTERVAL) >= first.position) {
      this.#add('keyframes', [entry]);
    }
  }

  #addChores(address: string, write: ActorWrite): void {
    write.putTasks?.forEach(({ kind, id, dueAtMs, body }) => {
      this.#add('putTasks', [address, kind, toSqlText(id), dueAtMs, toSqlText(body)]);
    });
    write.removeTasks?.forEach(({ kind, id }) => this.#add('removeTasks', [address, kind, toSqlText(id)]));
    if (write.jobs?.length) (this.#jobs ??= new JobRounds()).add(address, write.jobs);
    if (write.deadLetters?.length) {
      const seen = new Set<string>();
      for (const letter of write.deadLetters) {
        const id = letter.message.messageId;
        const count = seen.size === 0 ? write.deadLetters.length : null;
        if (!seen.has(id)) this.#add('deadLetters', [address, toSqlText(id), JSON.stringify(letter), count]);
        seen.add(id);
      }
      this.#addsHistory = true;
    }
    write.retireDeadLetters?.forEach((id) => {
      this.#add('retireDeadLetters', [address, toSqlText(id)]);
      this.#addsHistory = true;
    });
    if (write.snapshot)
      this.#add('snapshots', [address, write.snapshot.position, toSqlText(write.snapshot.body)]);
  }
}

function finalVariables(
  changes: readonly (StateChange | undefined)[],
): Iterable<readonly [string, Scalar | null]> {
  if (changes.length <= 1) return changes[0]?.variables ?? [];
  return new Map(changes.flatMap((change) => change?.variables ?? []));
}
