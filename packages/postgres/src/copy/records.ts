import type { ActorInventory, CopySource, Entry, JournalStore, Snapshot, Task } from '@vertep/store';
import { TASK_KINDS } from '../journal/tasks.js';

/** How many actors are read at once. Their writes share commits. */
const ACTORS_AT_ONCE = 16;
const ACTORS_PER_PAGE = 16 * ACTORS_AT_ONCE;
/** An entry can be several megabytes, and a page must fit in one statement. */
const ENTRIES_PER_PAGE = 32;

/** A store's actors after an address, in groups to be worked on at once. */
export async function* actorGroups(store: CopySource, after?: string): AsyncGenerator<ActorInventory[]> {
  for (;;) {
    const page = await store.inventory(after, ACTORS_PER_PAGE);
    if (page.length === 0) return;
    for (let start = 0; start < page.length; start += ACTORS_AT_ONCE)
      yield page.slice(start, start + ACTORS_AT_ONCE);
    after = page.at(-1)!.address;
  }
}

/** An actor's entries from a position on, in pages. Reading them checks their checksums. */
export async function* entryPages(store: JournalStore, actor: string, from: number): AsyncGenerator<Entry[]> {
  for (;;) {
    const page = await store.read(actor, from, ENTRIES_PER_PAGE);
    if (page.length === 0) return;
    yield page;
    from += page.length;
  }
}

/** An actor's tasks. Those of one kind are in order. */
export async function tasksOf(store: JournalStore, actor: string): Promise<Task[]> {
  return (await Promise.all(TASK_KINDS.map((kind) => store.tasks(actor, kind)))).flat();
}

/** The snapshots that a store keeps of an actor, oldest first. */
export async function snapshotsOf(store: JournalStore, actor: string): Promise<Snapshot[]> {
  const newest = await store.snapshot(actor, Number.MAX_SAFE_INTEGER);
  const older = newest && (await store.snapshot(actor, newest.position - 1));
  return [older, newest].filter((snapshot) => snapshot !== undefined);
}
