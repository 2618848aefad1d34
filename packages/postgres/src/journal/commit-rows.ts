import { encodeValue } from '@vertep/core';
import {
  encodeEntry,
  keyChanges,
  netStates,
  type ActorWrite,
  type Scalar,
  type StateChange,
  type VariableIndex,
  hasEnded,
} from '@vertep/store';
import { encodeChange } from './change-codec.js';
import { cachedKeyOf, messageKeyOf, toText } from '../connection/text.js';
import { JobRounds } from '../jobs/job-rows.js';
import { COMMIT_ROWS } from '../schema/row-types.js';

/** The most text that one statement carries. A message or an array holds 1 GB, which leaves room for the keys and numbers. */
export const MAX_COMMIT_BYTES: number = 200 * 2 ** 20;

/** A write whose changes only add up to the actor's present state. They are not kept as those of its entries. */
export interface CopiedWrite extends ActorWrite {
  copy?: { enteredAtMs: ReadonlyMap<string, number> };
}

/** What a write sets in its actor's row. */
interface ActorColumns {
  type?: string;
  key?: string;
  version?: string;
  status?: StateChange['status'];
  ended?: number | undefined;
}

/** Says which write a row belongs to. */
interface Owner {
  w: number;
  actor: string;
}

/**
 * Turns writes into the arguments of `apply_writes`. Changes to one row are folded into one. Its methods throw a
 * `RangeError` once the writes are too large for one statement.
 */
export class CommitRows {
  readonly #fences = new Map<string, { key: string; scope: string; epoch: number }>();
  readonly #writes: object[] = [];
  readonly #newActors: object[] = [];
  readonly #entries: object[] = [];
  readonly #migrations: object[] = [];
  readonly #states: object[] = [];
  readonly #variables: object[] = [];
  readonly #keys: object[] = [];
  readonly #putTasks: object[] = [];
  readonly #removeTasks: object[] = [];
  readonly #letters: object[] = [];
  readonly #retirements: object[] = [];
  readonly #snapshots: object[] = [];
  readonly #jobs = new JobRounds((value) => this.#text(value));
  readonly #indexes: readonly VariableIndex[];
  #bytes = 0;

  constructor(indexes: readonly VariableIndex[]) {
    this.#indexes = indexes;
  }

  /** Adds the write that has index `w` in the commit. */
  add(write: CopiedWrite, w: number): void {
    const actor = cachedKeyOf(write.actor);
    const owner = { w, actor };
    const { type, key, version, status, ended } = this.#addChanges(write, owner);
    const { expected, generation, fencing } = write;
    const [head, fence, epoch] = [write.entries?.at(-1)?.position, this.#addFence(write), fencing?.epoch];
    this.#writes.push({
      w,
      actor,
      expected,
      generation,
      letter_count: write.letterCount,
      new_letters: write.deadLetters?.length,
      fence,
      epoch,
      head,
      type,
      key,
      version,
      status,
      ended,
    });
    if (!expected) this.#newActors.push({ w, actor, address: this.#text(write.actor), type });
    write.entries?.forEach((entry, index) => {
      const { position, time, input } = entry;
      const message = input && messageKeyOf(write.actor, input.messageId);
      const body = this.#text(encodeEntry(entry));
      const change = write.copy ? null : this.#text(encodeChange(write.changes?.[index]));
      this.#entries.push({
        w,
        actor,
        position,
        time,
        message,
        version: this.#text(entry.version),
        body,
        change,
      });
    });
    if (this.#indexes.length > 0)
      keyChanges(this.#indexes, write).forEach((sortKey, search) =>
        this.#keys.push({ w, actor, search, key: sortKey }),
      );
    this.#addTasks(write, owner);
    if (write.jobs) this.#jobs.add(write.actor, write.jobs, owner);
    this.#addDeadLetters(write, owner);
    const { snapshot } = write;
    if (snapshot)
      this.#snapshots.push({ w, actor, position: snapshot.position, body: this.#text(snapshot.body) });
  }

  /** In the order of the function's parameters. */
  toArguments(): unknown[] {
    const rows: Record<keyof typeof COMMIT_ROWS, object[]> = {
      fence_rows: [...this.#fences.values()],
      write_rows: this.#writes,
      new_rows: this.#newActors,
      entry_rows: this.#entries,
      migration_rows: this.#migrations,
      state_rows: this.#states,
      variable_rows: this.#variables,
      key_rows: this.#keys,
      put_task_rows: this.#putTasks,
      remove_task_rows: this.#removeTasks,
      job_rounds: this.#jobs.rounds,
      letter_rows: this.#letters,
      retire_rows: this.#retirements,
      snapshot_rows: this.#snapshots,
    };
    const arrays = Object.entries(COMMIT_ROWS).map(([name, type]) =>
      type.encode(rows[name as keyof typeof rows]),
    );
    return [...arrays, this.#indexes.at(-1)?.id ?? 0];
  }

  #addFence({ fencing }: ActorWrite): string | undefined {
    if (!fencing) return undefined;
    const { scope, epoch } = fencing;
    const fence = this.#fences.get(scope) ?? { key: cachedKeyOf(scope), scope: this.#text(scope), epoch };
    fence.epoch = Math.max(fence.epoch, epoch);
    this.#fences.set(scope, fence);
    return fence.key;
  }

  /** Only the net change is stored. Returns the columns of `actors` that it sets. */
  #addChanges(
    { expected, entries = [], changes = [], copy }: CopiedWrite,
    { w, actor }: Owner,
  ): ActorColumns {
    const columns: ActorColumns = {};
    const variables = new Map<string, Scalar | null>();
    for (let index = 0; index < changes.length; index++) {
      const change = changes[index];
      if (!change) continue;
      if (change.identity) {
        columns.type = this.#text(change.identity.chartType);
        columns.key = this.#text(change.identity.key);
      }
      if (change.version !== undefined) columns.version = this.#text(change.version);
      if (change.status) {
        columns.status = change.status;
        columns.ended = hasEnded(change.status) ? entries[index]!.time : undefined;
      }
      for (const [name, value] of change.variables) variables.set(name, value);
    }
    if (columns.version !== undefined && expected !== 0) this.#migrations.push({ w, actor });
    const states = netStates(entries, changes);
    for (const [id, entryTime] of states?.times ?? []) {
      const time = copy?.enteredAtMs.get(id) ?? entryTime;
      const storedId = states!.kept.get(id);
      const kept = storedId === undefined ? undefined : cachedKeyOf(storedId);
      this.#states.push({ w, actor, state: cachedKeyOf(id), id: this.#text(id), time, kept });
    }
    for (const [name, scalar] of variables) {
      const value = scalar === null ? null : this.#text(encodeValue(scalar));
      this.#variables.push({ w, actor, variable: cachedKeyOf(name), name: this.#text(name), value });
    }
    return columns;
  }

  #addTasks({ actor, putTasks, removeTasks }: ActorWrite, owner: Owner): void {
    if (!putTasks && !removeTasks) return;
    const seen = new Map<string, { due: number | null }>();
    for (const { kind, id, dueAtMs: due, body } of putTasks ?? []) {
      const earlier = seen.get(`${kind} ${id}`);
      if (earlier) {
        earlier.due = due;
        continue;
      }
      const task = messageKeyOf(actor, id);
      const row = {
        kind,
        task,
        due,
        address: this.#text(actor),
        id: this.#text(id),
        body: this.#text(body),
        ...owner,
      };
      seen.set(`${kind} ${id}`, row);
      this.#putTasks.push(row);
    }
    for (const { kind, id } of removeTasks ?? []) {
      this.#removeTasks.push({ kind, task: messageKeyOf(actor, id), ...owner });
    }
  }

  #addDeadLetters({ actor, deadLetters, retireDeadLetters }: ActorWrite, owner: Owner): void {
    for (const letter of deadLetters ?? []) {
      const message = messageKeyOf(actor, letter.message.messageId);
      this.#letters.push({ ...owner, message, body: this.#text(JSON.stringify(letter)) });
    }
    for (const id of retireDeadLetters ?? []) {
      this.#retirements.push({ ...owner, message: messageKeyOf(actor, id) });
    }
  }

  #text(value: string): string {
    this.#bytes += value.length < 1000 ? value.length : Buffer.byteLength(value);
    if (this.#bytes > MAX_COMMIT_BYTES) throw new RangeError('The rows are too large for one statement.');
    return toText(value);
  }
}
