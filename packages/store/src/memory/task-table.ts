import type { DueQuery, DueTask } from '../journal/journal-store.js';
import type { Task } from '../journal/write.js';
import { compareText, SortedSet } from './sorted-set.js';

const compareDue = (a: DueTask, b: DueTask): number =>
  a.dueAtMs - b.dueAtMs ||
  compareText(a.actor, b.actor) ||
  compareText(a.kind, b.kind) ||
  compareText(a.id, b.id);

const keyOf = ({ kind, id }: Pick<Task, 'kind' | 'id'>): string => `${kind} ${id}`;

const dueTaskOf = (actor: string, { kind, id, body }: Task, dueAtMs: number): DueTask =>
  kind === 'timer' ? { actor, kind, id, dueAtMs, body } : { actor, kind, id, dueAtMs };

/** Every actor's tasks, and the wake index over them. */
export class TaskTable {
  /** A map keeps the order in which its keys were first set, which is the order that tasks are listed in. */
  readonly #byActor = new Map<string, Map<string, Task>>();
  readonly #due: Record<Task['kind'], SortedSet<DueTask>> = {
    timer: new SortedSet(compareDue),
    send: new SortedSet(compareDue),
    work: new SortedSet(compareDue),
    mail: new SortedSet(compareDue),
  };

  put(actor: string, { kind, id, dueAtMs, body }: Task): void {
    const tasks = this.#byActor.get(actor) ?? new Map<string, Task>();
    this.#byActor.set(actor, tasks);
    const key = keyOf({ kind, id });
    const old = tasks.get(key);
    if (old) this.#unschedule(actor, old);
    const task = { kind, id, dueAtMs, body: old?.body ?? body };
    tasks.set(key, task);
    if (dueAtMs !== null) this.#due[kind].add(dueTaskOf(actor, task, dueAtMs));
  }

  remove(actor: string, name: Pick<Task, 'kind' | 'id'>): void {
    const tasks = this.#byActor.get(actor);
    const task = tasks?.get(keyOf(name));
    if (!tasks || !task) return;
    this.#unschedule(actor, task);
    tasks.delete(keyOf(name));
    if (tasks.size === 0) this.#byActor.delete(actor);
  }

  removeAll(actor: string): void {
    for (const task of this.#byActor.get(actor)?.values() ?? []) this.#unschedule(actor, task);
    this.#byActor.delete(actor);
  }

  hasDue(actor: string): boolean {
    return Array.from(this.#byActor.get(actor)?.values() ?? []).some(({ dueAtMs }) => dueAtMs !== null);
  }

  has(actor: string, name: Pick<Task, 'kind' | 'id'>): boolean {
    return this.#byActor.get(actor)?.has(keyOf(name)) ?? false;
  }

  list(actor: string, kinds: readonly Task['kind'][]): Task[] {
    const tasks = [...(this.#byActor.get(actor)?.values() ?? [])];
    return tasks.filter(({ kind }) => kinds.includes(kind)).map((task) => ({ ...task }));
  }

  due({ untilMs, kind, after, limit }: DueQuery): DueTask[] {
    const candidates: DueTask[] = [];
    for (const index of kind ? [this.#due[kind]] : Object.values(this.#due)) {
      let taken = 0;
      for (const task of index.after(after)) {
        if (task.dueAtMs > untilMs || taken++ >= limit) break;
        candidates.push(task);
      }
    }
    return candidates
      .sort(compareDue)
      .slice(0, limit)
      .map((task) => ({ ...task }));
  }

  #unschedule(actor: string, task: Task): void {
    if (task.dueAtMs !== null) this.#due[task.kind].delete(dueTaskOf(actor, task, task.dueAtMs));
  }
}
