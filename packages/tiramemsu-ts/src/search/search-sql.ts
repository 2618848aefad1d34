import {
  type Condition,
  endsOf,
  type IndexedFilter,
  type Place,
  spellingsOf,
  type Stretch,
} from '@vertep/store';
import { HAS_RARE_STATUS } from '../format/search-tables.js';
import type { SqlValue } from '../sqlite/connection.js';
import { escapeOf, toSqlLimit, toSqlText } from '../sqlite/text.js';

/** Builds the parts of one statement of a search. Values go into `parameters`, never into the text. */
export class SearchSql {
  readonly parameters: SqlValue[] = [];
  readonly #filter: IndexedFilter;
  readonly #numberOf: (rank: string) => number;

  /** @param numberOf The actor's number that a rank comes to in this shard. */
  constructor(filter: IndexedFilter, numberOf: (rank: string) => number) {
    this.#filter = filter;
    this.#numberOf = numberOf;
  }

  bind(value: SqlValue): string {
    return `?${this.parameters.push(value)}`;
  }

  /** The number of the actor at a place. */
  number({ rank }: Place): string {
    return this.bind(this.#numberOf(rank));
  }

  /** A query for the `actor` and `sort_key` of a stretch's index entries. */
  entries(stretch: Stretch): string {
    const { span, after, descending, budget } = stretch;
    const direction = descending ? ' DESC' : '';
    let [rows, order] = ['', span === 'age' ? 'entered_at' : 'actor'];
    if (typeof span === 'object') {
      rows = `actor, sort_key FROM ${this.#sortedEntries(span, stretch)}`;
      order = `sort_key${direction}, actor${direction}`;
    } else {
      rows = `actor, NULL AS sort_key FROM ${this.#source(span)}`;
      if (after) rows += ` AND actor > ${this.number(after)}`;
    }
    return `SELECT ${rows} ${budget === undefined ? '' : `ORDER BY ${order} LIMIT ${this.bind(toSqlLimit(budget))}`}`;
  }

  /** A condition on the entry `e`: its actor meets what the span does not already ensure. */
  matches({ span }: Stretch): string {
    const {
      type,
      version,
      status,
      inState,
      enteredBefore,
      keyContains,
      keyLike,
      fromFormat1,
      where = [],
    } = this.#filter;
    const profile = [
      type !== undefined && span !== 'type' && typeof span !== 'object' && `type = ${this.#nameId(type)}`,
      version !== undefined && span !== 'version' && `version = ${this.#nameId(version)}`,
      status !== undefined && span !== 'status' && `status = ${this.bind(status)}`,
      keyContains && `instr(key, ${this.#text(keyContains)}) > 0`,
      keyLike && this.#keyLike(keyLike),
    ].filter(Boolean);
    const hasState = span === 'age' || (span === 'state' && enteredBefore === undefined);
    const tests = [
      ...where.filter((condition) => condition !== span).map((condition) => this.#passes(condition)),
      inState !== undefined &&
        !hasState &&
        `(SELECT entered_at FROM active_states WHERE actor = e.actor AND state = ${this.#text(inState)})
           < ${this.bind(enteredBefore ?? Infinity)}`,
      (profile.length > 0 || span === 'address') &&
        `(SELECT ${profile.join(' AND ') || 'true'} FROM profiles WHERE actor = e.actor)`,
      fromFormat1 &&
        `(SELECT format FROM heads AS h CROSS JOIN entries AS n ON n.id = h.entry
          CROSS JOIN transactions AS t ON t.id = n.tx WHERE h.actor = e.actor) = 1`,
    ];
    return tests.filter(Boolean).join(' AND ') || 'true';
  }

  /** The key that the actor of the entry `e` has for a variable. */
  sortKey(name: string): string {
    return `(SELECT sort_key FROM sorted_variables WHERE actor = e.actor AND search = ${this.#indexId(name)})`;
  }

  #source(span: Exclude<Stretch['span'], Condition>): string {
    const { address, type, version, status, inState, enteredBefore } = this.#filter;
    switch (span) {
      case 'all':
        return 'profiles NOT INDEXED WHERE true';
      case 'address':
        return `(SELECT id AS actor FROM actors WHERE address = ${this.#text(address!)}) WHERE true`;
      case 'type':
        return `profiles INDEXED BY profiles_by_type WHERE type = ${this.#nameId(type!)}`;
      case 'version':
        return `profiles INDEXED BY profiles_by_version WHERE version = ${this.#nameId(version!)}`;
      case 'status':
        return `profiles INDEXED BY profiles_by_status WHERE ${HAS_RARE_STATUS} AND status = ${this.bind(status!)}`;
      case 'state':
        return `active_states INDEXED BY active_states_by_state WHERE state = ${this.#text(inState!)}`;
      default:
        return `active_states INDEXED BY active_states_by_age
          WHERE state = ${this.#text(inState!)} AND entered_at < ${this.bind(enteredBefore!)}`;
    }
  }

  #sortedEntries(condition: Condition, stretch: Stretch): string {
    const { from, below, after } = endsOf(condition, stretch);
    const beyond = stretch.descending ? '<' : '>';
    const isWithinOneKey = condition.keys?.length === 1 && condition.keys[0] === after?.sortKey;
    const tests = [
      `search = ${this.#indexId(condition.name)}`,
      condition.keys && this.#isOneOf(condition.keys),
      from !== undefined && `sort_key >= ${this.bind(from)}`,
      below !== undefined && `sort_key < ${this.bind(below)}`,
      after &&
        (isWithinOneKey
          ? `actor ${beyond} ${this.number(after)}`
          : `(sort_key, actor) ${beyond} (${this.bind(after.sortKey!)}, ${this.number(after)})`),
    ];
    return `sorted_variables INDEXED BY sorted_variables_by_key WHERE ${tests.filter(Boolean).join(' AND ')}`;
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
      ? `sort_key = ${this.bind(keys[0]!)}`
      : `sort_key IN (SELECT value FROM json_each(${this.bind(JSON.stringify(keys))}))`;
  }

  /** GLOB takes U+FFFE and U+FFFF for U+FFFD, so where that matters, key and pattern have escapes in their place. */
  #keyLike(text: string): string {
    let [key, pattern] = ['key', globOf(text)];
    for (const character of /[\ufffd-\uffff]/.test(text) ? '\ufffe\uffff' : '') {
      key = `replace(${key}, char(${character.charCodeAt(0)}), ${this.bind(escapeOf(character))})`;
      pattern = pattern.replaceAll(character, escapeOf(character));
    }
    return `${key} GLOB ${this.bind(pattern)}`;
  }

  #indexId(name: string): string {
    return this.bind(this.#filter.indexIds.get(name)!);
  }

  #nameId(name: string): string {
    return `(SELECT id FROM names WHERE name = ${this.#text(name)})`;
  }

  #text(text: string): string {
    return this.bind(toSqlText(text));
  }
}

/** SQLite's own `lower` and `LIKE` know the letter case of ASCII only. */
function globOf(text: string): string {
  const parts = spellingsOf(text).map((spellings) =>
    spellings.length > 1 || '*?['.includes(spellings[0]!)
      ? `[${spellings.join('')}]`
      : toSqlText(spellings[0]!),
  );
  return `*${parts.join('')}*`;
}
