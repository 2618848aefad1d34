import { anyCasePattern, type Condition, endsOf, type IndexedFilter, type Stretch } from '@vertep/store';
import { toBigint } from '../connection/database.js';
import { AFTER_ALL_KEYS, BEFORE_ALL_KEYS, keyOf, toText } from '../connection/text.js';
import { HAS_RARE_STATUS } from '../schema/search-tables.js';

/**
 * Builds the parts of one statement of a search. Values go into `parameters`, never into the text. Each test is a
 * subquery that gives one value, which the planner cannot turn into a join of its own choosing.
 */
export class SearchSql {
  readonly parameters: unknown[] = [];
  readonly #filter: IndexedFilter;

  constructor(filter: IndexedFilter) {
    this.#filter = filter;
  }

  bind(value: unknown): string {
    return `$${this.parameters.push(value)}`;
  }

  /** Whether a stretch is a search of all keys. No index helps, and the table is quicker to read in its own order. */
  isScan({ span, budget }: Stretch): boolean {
    const { keyContains, keyLike } = this.#filter;
    return (span === 'all' || span === 'type') && budget === undefined && Boolean(keyContains || keyLike);
  }

  /** A query for the `actor` and `sort_key` of a stretch's index entries, in their order unless `isScan`. */
  entries(stretch: Stretch): string {
    const { span, after, descending, budget = Infinity } = stretch;
    if (this.isScan(stretch)) {
      // A comparison of text keeps the planner off the index of actors.
      const tests = [
        ...this.#keyTests(),
        ...(after ? [`replace(actor::text, '-', '') COLLATE "C" > ${this.bind(after.rank)}`] : []),
      ];
      return `SELECT actor, NULL AS sort_key FROM ${this.#source(span as 'all' | 'type')} AND ${tests.join(' AND ')} OFFSET 0`;
    }
    const limit = `LIMIT ${this.bind(toBigint(budget))}`;
    if (typeof span === 'object' && span.keys)
      return `${this.#keyByKey(span.name, span.keys, stretch, limit)} ${limit}`;
    if (typeof span === 'object') {
      const order = descending ? 'sort_key DESC, actor DESC' : 'sort_key, actor';
      return `SELECT actor, sort_key FROM ${this.#sortedEntries(span, stretch)} ORDER BY ${order} ${limit}`;
    }
    return `SELECT actor, NULL AS sort_key FROM ${this.#source(span)} ${after ? `AND actor > ${this.bind(after.rank)}` : ''}
      ORDER BY ${span === 'age' ? 'entered_at_ms' : 'actor'} ${limit}`;
  }

  /** A condition on the entry `e`: its actor meets what the span does not already ensure. */
  matches({ span }: Stretch): string {
    const { type, version, status, inState, enteredBefore, fromFormat1, where = [] } = this.#filter;
    const ofActor = [
      type !== undefined && span !== 'type' && typeof span !== 'object' && `type = ${this.#text(type)}`,
      version !== undefined && `version = ${this.#text(version)}`,
      status !== undefined && span !== 'status' && `coalesce(status, 'running') = ${this.bind(status)}`,
      ...this.#keyTests(),
      fromFormat1 && '(SELECT change IS NULL FROM entries WHERE actor = a.actor AND position = a.head)',
    ].filter(Boolean);
    const hasState = span === 'age' || (span === 'state' && enteredBefore === undefined);
    const tests = [
      ...where.filter((condition) => condition !== span).map((condition) => this.#passes(condition)),
      inState !== undefined &&
        !hasState &&
        `(SELECT entered_at_ms FROM states WHERE actor = e.actor AND state = ${this.bind(keyOf(inState))})
           < ${this.bind(enteredBefore ?? Infinity)}`,
      ofActor.length > 0 && `(SELECT ${ofActor.join(' AND ')} FROM actors a WHERE actor = e.actor)`,
    ];
    return tests.filter(Boolean).join(' AND ') || 'true';
  }

  /** The key that the actor of the entry `e` has for a variable. */
  sortKey(name: string): string {
    return `(SELECT sort_key FROM sorted_variables WHERE actor = e.actor AND search = ${this.#indexId(name)})`;
  }

  #keyTests(): string[] {
    const { keyContains, keyLike } = this.#filter;
    return [
      ...(keyContains ? [`strpos(key, ${this.#text(keyContains)}) > 0`] : []),
      ...(keyLike ? [`key COLLATE "C" ~ ${this.#text(anyCasePattern(keyLike))}`] : []),
    ];
  }

  #source(span: Exclude<Stretch['span'], Condition>): string {
    const { address, type, status, inState, enteredBefore } = this.#filter;
    switch (span) {
      case 'address':
        return `actors WHERE head > 0 AND actor = ${this.bind(keyOf(address!))}`;
      case 'type': {
        const text = this.#text(type!);
        return `actors WHERE hashtextextended(type, 0) = hashtextextended(${text}, 0) AND type = ${text}`;
      }
      case 'status':
        return `actors WHERE ${HAS_RARE_STATUS} AND status = ${this.bind(status)}`;
      case 'state':
        return `states WHERE state = ${this.bind(keyOf(inState!))}`;
      case 'age':
        return `states WHERE state = ${this.bind(keyOf(inState!))} AND entered_at_ms < ${this.bind(enteredBefore)}`;
      default:
        return 'actors WHERE head > 0';
    }
  }

  #sortedEntries(condition: Condition, stretch: Stretch): string {
    const { from, below, after } = endsOf(condition, stretch);
    const beyond = stretch.descending ? '<' : '>';
    const tests = [
      `search = ${this.#indexId(condition.name)}`,
      from !== undefined && `sort_key >= ${this.bind(from)}`,
      below !== undefined && `sort_key < ${this.bind(below)}`,
      after && `(sort_key, actor) ${beyond} (${this.bind(after.sortKey)}, ${this.bind(after.rank)})`,
    ];
    return `sorted_variables WHERE ${tests.filter(Boolean).join(' AND ')}`;
  }

  /** Asked for a list of keys in order, PostgreSQL before 17 reads the whole index. */
  #keyByKey(name: string, keys: readonly string[], { after, descending }: Stretch, limit: string): string {
    const ahead = keys
      .filter((key) => !after || (descending ? key <= after.sortKey! : key >= after.sortKey!))
      .sort();
    if (descending) ahead.reverse();
    const starts = ahead.map((key) =>
      key === after?.sortKey ? after.rank : descending ? AFTER_ALL_KEYS : BEFORE_ALL_KEYS,
    );
    return `SELECT s.* FROM unnest(${this.bind(ahead)}::text[], ${this.bind(starts)}::uuid[]) AS k(key, start)
      CROSS JOIN LATERAL (
        SELECT actor, sort_key FROM sorted_variables
        WHERE search = ${this.#indexId(name)} AND sort_key = k.key AND actor ${descending ? '<' : '>'} k.start
        ORDER BY actor ${descending ? 'DESC' : ''} ${limit}) s`;
  }

  #passes(condition: Condition): string {
    const test = condition.keys
      ? this.#isOneOf(condition.keys)
      : `sort_key >= ${this.bind(condition.from)} AND sort_key < ${this.bind(condition.below)}`;
    return `coalesce((SELECT ${test} FROM sorted_variables
      WHERE actor = e.actor AND search = ${this.#indexId(condition.name)}), ${condition.orAbsent === true})`;
  }

  #isOneOf(keys: readonly string[]): string {
    return keys.length === 1
      ? `sort_key = ${this.bind(keys[0])}`
      : `sort_key = ANY (${this.bind(keys)}::text[])`;
  }

  #indexId(name: string): string {
    return this.bind(this.#filter.indexIds.get(name));
  }

  #text(text: string): string {
    return this.bind(toText(text));
  }
}
