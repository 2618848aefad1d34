import type { SearchRow } from '../search/actor-search.js';
import { MAX_INDEXES_PER_TYPE, type VariableIndex } from '../search/key-changes.js';
import { labelOf, listedPartition, textRanges } from '../search/listed-partition.js';
import type { IndexedFilter, SearchPartition, Span, Stretch } from '../search/partition.js';
import { indexText, sortKeyOf } from '../search/sort-key.js';
import type { Tally } from '../search/tallies.js';
import { compareText, SortedSet } from './sorted-set.js';

/** An actor's current state. Its rank is its address. */
export type ActorState = Readonly<Omit<SearchRow, 'rank' | 'sortKey'>>;

/** The indexes and tallies of the actors in memory. */
export class StateIndexes implements SearchPartition {
  readonly #actors: ReadonlyMap<string, ActorState>;
  /** Addresses, under `all`, `type <iri>`, `version <iri>`, `status <status>` and `state <id>`. */
  readonly #labels = new Map<string, SortedSet<string>>();
  /** By id. */
  readonly #variables: (VariableIndex & { texts: SortedSet<string> })[] = [];
  readonly #tallies = new Map<string, Tally>();
  readonly #reads = listedPartition(async (stretch, filter) =>
    this.#list(stretch, filter).map((rank) => ({ ...this.#actors.get(rank)!, rank })),
  );

  readonly spans: readonly Span[] = ['type', 'version', 'status', 'state'];
  readonly select: SearchPartition['select'] = this.#reads.select;
  readonly count: SearchPartition['count'] = this.#reads.count;

  constructor(actors: ReadonlyMap<string, ActorState>) {
    this.#actors = actors;
  }

  get tallies(): Iterable<Tally> {
    return this.#tallies.values();
  }

  /** Follows a change of one actor, which may be its coming or its going. */
  update(before: ActorState | undefined, after: ActorState | undefined): void {
    if (before?.states !== after?.states || before?.status !== after?.status) {
      if (before) this.#label(before, -1);
      if (after) this.#label(after, 1);
    }
    for (const { type, name, texts } of this.#variables) {
      if (type !== (before ?? after)?.type) continue;
      const [old, next] = [textOf(before, name), textOf(after, name)];
      if (old === next) continue;
      if (old) texts.delete(old);
      if (next) texts.add(next);
    }
  }

  async indexIds(type: string, names: readonly string[]): Promise<Map<string, number> | undefined> {
    const ids = new Map(
      this.#variables.filter((index) => index.type === type).map(({ name, id }) => [name, id]),
    );
    const missing = names.filter((name) => !ids.has(name));
    if (ids.size + missing.length > MAX_INDEXES_PER_TYPE) return undefined;
    for (const name of missing) {
      const texts = new SortedSet(compareText);
      for (const address of this.#labels.get(`type ${type}`)?.after(undefined) ?? []) {
        const text = textOf(this.#actors.get(address), name);
        if (text) texts.add(text);
      }
      ids.set(name, this.#variables.length);
      this.#variables.push({ id: this.#variables.length, type, name, texts });
    }
    return ids;
  }

  async size(stretch: Stretch, filter: IndexedFilter): Promise<number> {
    return this.#list(stretch, filter).length;
  }

  #list(stretch: Stretch, filter: IndexedFilter): string[] {
    const addresses: string[] = [];
    for (const address of this.#walk(stretch, filter)) {
      if (addresses.push(address) === stretch.budget) break;
    }
    return addresses;
  }

  *#walk(stretch: Stretch, filter: IndexedFilter): Iterable<string> {
    const { span, after, descending } = stretch;
    if (span === 'address') return yield* this.#actors.has(filter.address!) ? [filter.address!] : [];
    if (typeof span === 'string')
      return yield* this.#labels.get(labelOf(span, filter))?.after(after?.rank) ?? [];
    const { texts } = this.#variables[filter.indexIds.get(span.name)!]!;
    for (const [lower, upper] of textRanges(stretch)) {
      for (const text of descending ? texts.before(upper) : texts.after(lower)) {
        if (text <= lower || text >= upper) break;
        yield text.slice(text.indexOf('\0') + 1);
      }
    }
  }

  #label({ address, type, version, status, states }: ActorState, change: 1 | -1): void {
    const stateLabels = states.map(({ id }) => `state ${id}`);
    for (const label of ['all', `type ${type}`, `version ${version}`, `status ${status}`, ...stateLabels]) {
      let addresses = this.#labels.get(label);
      if (!addresses) this.#labels.set(label, (addresses = new SortedSet(compareText)));
      if (change > 0) addresses.add(address);
      else addresses.delete(address);
    }
    this.#tally({ type, kind: 'status', name: status, actors: change });
    for (const { id } of states) this.#tally({ type, kind: 'state', name: id, actors: change });
  }

  #tally(change: Tally): void {
    const key = `${change.kind} ${change.type} ${change.name}`;
    const tally = this.#tallies.get(key);
    if (tally) tally.actors += change.actors;
    else this.#tallies.set(key, change);
  }
}

function textOf(actor: ActorState | undefined, name: string): string | undefined {
  const key = actor && sortKeyOf(actor, name);
  return key && indexText(key, actor!.address);
}
