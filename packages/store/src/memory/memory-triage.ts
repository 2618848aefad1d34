import type { JobQuery, StoredJob } from '../journal/job-store.js';
import { ENTRY_PAGE_BYTES } from '../journal/page-size.js';
import type * as Triage from '../journal/triage-store.js';
import { KEPT_CLUSTER_EVENTS } from '../journal/triage-store.js';
import type { JournalReader } from '../graph/journal-source.js';
import type { Storage } from '../storage.js';
import { compareText } from './sorted-set.js';

type Place = [time: number, actor: string, messageId: string];

/** The triage of a store in memory. Such a store is small, so this reads all its dead letters or jobs for each answer. */
export class MemoryTriage implements Triage.TriageStore {
  readonly #store: Storage & JournalReader;
  readonly #statusOf: (actor: string) => Triage.ListedTrouble['status'];
  readonly #troubles = new Map<string, { trouble: Triage.StoredTrouble; generation: number }>();
  #events: Triage.ClusterEvent[] = [];

  constructor(store: Storage & JournalReader, statusOf: (actor: string) => Triage.ListedTrouble['status']) {
    this.#store = store;
    this.#statusOf = statusOf;
  }

  async deadLetters({ actor, reason, after, limit }: Triage.LetterQuery): Promise<Triage.LetterPage> {
    // The sort is stable, so one actor's letters of the same millisecond stay newest first.
    const all = (await this.#letters(actor))
      .filter(({ letter }) => letter.reason === (reason ?? letter.reason))
      .reverse()
      .sort((a, b) => b.letter.time - a.letter.time);
    const rest = all.slice(after === undefined ? 0 : indexAfter(all, JSON.parse(after) as Place));
    let bytes = 0;
    const letters = rest.slice(0, limit).filter(({ letter }) => {
      const fits = bytes < ENTRY_PAGE_BYTES;
      bytes += letter.message.payload?.length ?? 0;
      return fits;
    });
    const last = letters.length < rest.length ? letters.at(-1) : undefined;
    return {
      letters,
      next: last && JSON.stringify([last.letter.time, last.actor, last.letter.message.messageId]),
    };
  }

  async deadLetterCounts(most: number): Promise<{ reason: string; letters: number }[]> {
    const counts = new Map<string, number>();
    for (const { letter } of await this.#letters(undefined))
      counts.set(letter.reason, Math.min(most, (counts.get(letter.reason) ?? 0) + 1));
    return Array.from(counts, ([reason, letters]) => ({ reason, letters }));
  }

  async retryingJobs(query: Omit<JobQuery, 'id' | 'status'>): Promise<(StoredJob & { cursor: string })[]> {
    return (await this.#store.jobs.list({ ...query, limit: Infinity }))
      .filter(({ status, outcome }) => status !== 'failed' && outcome !== null)
      .slice(0, query.limit);
  }

  async backlogs(most: number): Promise<Triage.Backlog[]> {
    const retrying = await this.retryingJobs({ limit: Infinity });
    return (await this.#store.jobs.counts()).map((counts) => ({
      ...counts,
      waiting: Math.min(most, counts.waiting),
      running: Math.min(most, counts.running),
      failed: Math.min(most, counts.failed),
      retrying: Math.min(most, retrying.filter(({ worker }) => worker === counts.worker).length),
    }));
  }

  async putTroubles(troubles: readonly Omit<Triage.StoredTrouble, 'position'>[]): Promise<void> {
    for (const trouble of troubles) {
      const { head: position, generation } = await this.#store.deletion.extent(trouble.actor);
      if (position > 0)
        this.#troubles.set(`${trouble.kind} ${trouble.actor}`, {
          trouble: { ...trouble, position },
          generation,
        });
    }
  }

  async removeTroubles(troubles: Parameters<Triage.TriageStore['removeTroubles']>[0]): Promise<void> {
    for (const { kind, actor, foundAtMs } of troubles) {
      if (this.#troubles.get(`${kind} ${actor}`)?.trouble.foundAtMs === foundAtMs)
        this.#troubles.delete(`${kind} ${actor}`);
    }
  }

  async troubles({ kind, actor, after = '', limit }: Triage.TroubleQuery): Promise<Triage.ListedTrouble[]> {
    const listed: Triage.ListedTrouble[] = [];
    for (const [key, { trouble, generation }] of this.#troubles) {
      const { head, ...now } = await this.#store.deletion.extent(trouble.actor);
      if (head === 0 || now.generation !== generation) this.#troubles.delete(key);
      else if (trouble.kind === kind && trouble.actor === (actor ?? trouble.actor) && trouble.actor > after)
        listed.push({ ...trouble, head, status: this.#statusOf(trouble.actor) });
    }
    return listed.sort((a, b) => compareText(a.actor, b.actor)).slice(0, limit);
  }

  async addClusterEvents(events: readonly Triage.ClusterEvent[]): Promise<void> {
    for (const event of events)
      if (!this.#events.some(({ id }) => id === event.id)) this.#events.push(structuredClone(event));
    this.#events = this.#events.slice(-KEPT_CLUSTER_EVENTS);
  }

  async clusterEvents(limit: number): Promise<Triage.ClusterEvent[]> {
    return structuredClone(this.#events.toReversed().slice(0, limit));
  }

  async #letters(only: string | undefined): Promise<Triage.LetterPage['letters']> {
    const actors = only === undefined ? await this.#store.actorsWithDeadLetters(undefined, Infinity) : [only];
    const lists = await Promise.all(actors.map((actor) => this.#store.deadLetters(actor)));
    return lists.flatMap((letters, index) => letters.map((letter) => ({ actor: actors[index]!, letter })));
  }
}

/** If the letter at a place has been retired since, the page begins with the others of its time. */
function indexAfter(all: Triage.LetterPage['letters'], [time, actor, messageId]: Place): number {
  const own = all.findIndex((each) => each.actor === actor && each.letter.message.messageId === messageId);
  return own >= 0 ? own + 1 : all.filter(({ letter }) => letter.time > time).length;
}
