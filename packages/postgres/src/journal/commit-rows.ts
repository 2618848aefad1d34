import { encodeValue } from '@vertep/core';
import { encodeEntry, netStates, type ActorWrite, type Scalar, type StateChange } from '@vertep/store';
import { keyOf, messageKeyOf, toText } from '../connection/text.js';

/** Says which write a row belongs to. */
interface Owner {
  w: number;
  actor: string;
}

/** Turns writes into the arguments of `commit_writes`. Changes to one row are folded into one. */
export class CommitRows {
  readonly #fences = new Map<string, { key: string; scope: string; epoch: number }>();
  readonly #writes: object[] = [];
  readonly #entries: object[] = [];
  readonly #states: object[] = [];
  readonly #variables: object[] = [];
  readonly #putTasks: object[] = [];
  readonly #removeTasks: object[] = [];
  readonly #letters: object[] = [];
  readonly #retirements: object[] = [];
  readonly #snapshots: object[] = [];
  // The writes of one commit mostly name the same few states and variables.
  readonly #nameKeys = new Map<string, string>();

  /** Adds the write that has index `w` in the commit. */
  add(write: ActorWrite, w: number): void {
    const actor = keyOf(write.actor);
    const owner = { w, actor };
    this.#writes.push({
      w,
      actor,
      address: toText(write.actor),
      expected: write.expected,
      head: write.entries?.at(-1)?.position,
      fence: this.#addFence(write),
      epoch: write.fencing?.epoch,
      ...this.#addChanges(write, owner),
    });
    for (const entry of write.entries ?? []) {
      const { position, time, version, input } = entry;
      const message = input && messageKeyOf(write.actor, input.messageId);
      const body = toText(encodeEntry(entry));
      this.#entries.push({ w, actor, position, time, message, version: toText(version), body });
    }
    this.#addTasks(write, owner);
    this.#addDeadLetters(write, owner);
    const { snapshot } = write;
    if (snapshot)
      this.#snapshots.push({ w, actor, position: snapshot.position, body: toText(snapshot.body) });
  }

  /** In the order of the function's parameters. */
  toArguments(): (string | null)[] {
    return [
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
    ].map((rows) => (rows.length > 0 ? JSON.stringify(rows) : null));
  }

  #addFence({ fencing }: ActorWrite): string | undefined {
    if (!fencing) return undefined;
    const { scope, epoch } = fencing;
    const fence = this.#fences.get(scope) ?? { key: keyOf(scope), scope: toText(scope), epoch };
    fence.epoch = Math.max(fence.epoch, epoch);
    this.#fences.set(scope, fence);
    return fence.key;
  }

  /** Only the net change is stored. Returns the columns of `actors` that it sets. */
  #addChanges({ entries = [], changes = [] }: ActorWrite, { w, actor }: Owner): object {
    const columns: { type?: string; key?: string; version?: string; status?: StateChange['status'] } = {};
    const variables = new Map<string, Scalar | null>();
    for (const change of changes) {
      if (!change) continue;
      if (change.identity) {
        columns.type = toText(change.identity.chartType);
        columns.key = toText(change.identity.key);
      }
      if (change.version !== undefined) columns.version = toText(change.version);
      if (change.status) columns.status = change.status;
      for (const [name, value] of change.variables) variables.set(name, value);
    }
    if (columns.version !== undefined) this.#states.push({ w, actor });
    const states = netStates(entries, changes);
    for (const [id, time] of states?.times ?? []) {
      const storedId = states!.kept.get(id);
      const kept = storedId === undefined ? undefined : this.#nameKey(storedId);
      this.#states.push({ w, actor, state: this.#nameKey(id), id: toText(id), time, kept });
    }
    for (const [name, scalar] of variables) {
      const value = scalar === null ? null : toText(encodeValue(scalar));
      this.#variables.push({ w, actor, variable: this.#nameKey(name), name: toText(name), value });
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
      const row = { kind, task, due, address: toText(actor), id: toText(id), body: toText(body), ...owner };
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
      this.#letters.push({ ...owner, message, body: toText(JSON.stringify(letter)) });
    }
    for (const id of retireDeadLetters ?? []) {
      this.#retirements.push({ ...owner, message: messageKeyOf(actor, id) });
    }
  }

  #nameKey(name: string): string {
    let key = this.#nameKeys.get(name);
    if (key === undefined) this.#nameKeys.set(name, (key = keyOf(name)));
    return key;
  }
}
