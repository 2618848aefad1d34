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
import { keyOf, messageKeyOf, toText } from '../connection/text.js';
import { JobRounds } from '../jobs/job-rows.js';

/** The most text that one statement carries. `jsonb` holds 256 MB, which leaves room for the keys and numbers. */
export const MAX_COMMIT_BYTES: number = 200 * 2 ** 20;
/** The protocol's messages end at 1 GB, and escapes can make JSON six times as long as its text. */
const MAX_JSON_BYTES = 1000 * 2 ** 20;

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
 * Turns writes into the arguments of `commit_writes`. Changes to one row are folded into one. Its methods throw a
 * `RangeError` once the writes are too large for one statement.
 */
export class CommitRows {
  readonly #fences = new Map<string, { key: string; scope: string; epoch: number }>();
  readonly #writes: object[] = [];
  readonly #entries: object[] = [];
  readonly #states: object[] = [];
  readonly #variables: object[] = [];
  readonly #keys: object[] = [];
  readonly #putTasks: object[] = [];
  readonly #removeTasks: object[] = [];
  readonly #letters: object[] = [];
  readonly #retirements: object[] = [];
  readonly #snapshots: object[] = [];
  readonly #jobs = new JobRounds(
    (value) => this.#text(value),
    (name) => this.#nameKey(name),
  );
  // The writes of one commit mostly name the same few states and variables.
  readonly #nameKeys = new Map<string, string>();
  readonly #indexes: readonly VariableIndex[];
  #bytes = 0;

  constructor(indexes: readonly VariableIndex[]) {
    this.#indexes = indexes;
  }

  /** Adds the write that has index `w` in the commit. */
  add(write: CopiedWrite, w: number): void {
    const actor = keyOf(write.actor);
    const owner = { w, actor };
    this.#writes.push({
      w,
      actor,
      address: this.#text(write.actor),
      expected: write.expected,
      generation: write.generation,
      head: write.entries?.at(-1)?.position,
      fence: this.#addFence(write),
      epoch: write.fencing?.epoch,
      ...this.#addChanges(write, owner),
    });
    write.entries?.forEach((entry, index) => {
      const { position, time, version, input } = entry;
      const message = input && messageKeyOf(write.actor, input.messageId);
      const body = this.#text(encodeEntry(entry));
      const change = write.copy ? null : this.#text(encodeChange(write.changes?.[index]));
      this.#entries.push({ w, actor, position, time, message, version: this.#text(version), body, change });
    });
    if (this.#indexes.length > 0)
      keyChanges(this.#indexes, write).forEach((key, search) => this.#keys.push({ w, actor, search, key }));
    this.#addTasks(write, owner);
    if (write.jobs) this.#jobs.add(write.actor, write.jobs, owner);
    this.#addDeadLetters(write, owner);
    const { snapshot } = write;
    if (snapshot)
      this.#snapshots.push({ w, actor, position: snapshot.position, body: this.#text(snapshot.body) });
  }

  /** In the order of the function's parameters. */
  toArguments(): (string | null)[] {
    const texts = [
      [...this.#fences.values()],
      this.#writes,
      this.#entries,
      this.#states,
      this.#variables,
      this.#putTasks,
      this.#removeTasks,
      this.#letters,
      this.#retirements,
      this.#snapshots,
      this.#jobs.rounds,
      this.#keys,
    ].map((rows) => (rows.length > 0 ? JSON.stringify(rows) : null));
    const mayBeLong = 6 * this.#bytes > MAX_JSON_BYTES / 2;
    if (mayBeLong && texts.reduce((sum, text) => sum + Buffer.byteLength(text ?? ''), 0) > MAX_JSON_BYTES) {
      throw new RangeError('The rows are too long for one message.');
    }
    return [...texts, String(this.#indexes.at(-1)?.id ?? 0)];
  }

  #addFence({ fencing }: ActorWrite): string | undefined {
    if (!fencing) return undefined;
    const { scope, epoch } = fencing;
    const fence = this.#fences.get(scope) ?? { key: keyOf(scope), scope: this.#text(scope), epoch };
    fence.epoch = Math.max(fence.epoch, epoch);
    this.#fences.set(scope, fence);
    return fence.key;
  }

  /** Only the net change is stored. Returns the columns of `actors` that it sets. */
  #addChanges({ entries = [], changes = [], copy }: CopiedWrite, { w, actor }: Owner): object {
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
    if (columns.version !== undefined) this.#states.push({ w, actor });
    const states = netStates(entries, changes);
    for (const [id, entryTime] of states?.times ?? []) {
      const time = copy?.enteredAtMs.get(id) ?? entryTime;
      const storedId = states!.kept.get(id);
      const kept = storedId === undefined ? undefined : this.#nameKey(storedId);
      this.#states.push({ w, actor, state: this.#nameKey(id), id: this.#text(id), time, kept });
    }
    for (const [name, scalar] of variables) {
      const value = scalar === null ? null : this.#text(encodeValue(scalar));
      this.#variables.push({ w, actor, variable: this.#nameKey(name), name: this.#text(name), value });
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

  #nameKey(name: string): string {
    let key = this.#nameKeys.get(name);
    if (key === undefined) this.#nameKeys.set(name, (key = keyOf(name)));
    return key;
  }
}
