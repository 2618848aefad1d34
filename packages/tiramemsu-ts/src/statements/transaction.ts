import { invalidArgument, checkOptionNames } from '@vertep/core';
import { namedNode, quad } from '@vertep/rdf';
import type { Sql } from '../sqlite/connection.js';
import { Queue } from '../sqlite/queue.js';
import { toSqlText } from '../sqlite/text.js';
import { retractWhere, statementOf, type StatementRow } from './statement-rows.js';
import {
  type AssertOptions,
  type Fact,
  type Statement,
  STATEMENT_PREFIX,
  StatementError,
} from './statement.js';
import { checkParts, encodeQuad, PARTS, quadOf } from './terms.js';

const REIFIES = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#reifies');
const ASSERT_OPTIONS = ['validFromMs', 'validToMs', 'support'];
const COLUMNS = `${PARTS.join(', ')}, valid_from, valid_to, support`;

/** What `correct` changes. The rest stays; an end of valid time that is given as undefined is opened. */
export type Correction = Partial<Fact> & AssertOptions;

/** Changes that commit together, under one transaction id. */
export class Transaction {
  /** For `viewAsOf`. */
  readonly id: number;
  readonly #sql: Sql;
  /** A call takes several statements, which those of another call must not come between. */
  readonly #calls = new Queue();

  /** @internal */
  constructor(sql: Sql, id: number) {
    this.#sql = sql;
    this.id = id;
  }

  /** Adds a statement. If one with the same quad, valid time and support holds already, it gives that. */
  assert(fact: Fact, options: AssertOptions = {}): Promise<Statement> {
    return this.#calls.run(async () => {
      checkParts('The fact of assert', fact);
      checkOptionNames('assert', options, ASSERT_OPTIONS);
      return this.#assert(fact, options);
    });
  }

  /**
   * Ends a statement's transaction time, and that of all that rest on it. Earlier views still show them.
   * @returns The statements that were retracted, oldest first.
   */
  retract(statement: Statement | number): Promise<Statement[]> {
    return this.#calls.run(async () => this.#retract(await this.#live(statement)));
  }

  /** Retracts a statement and asserts it again with some parts changed. */
  correct(statement: Statement | number, correction: Correction): Promise<Statement> {
    return this.#calls.run(async () => {
      checkParts('correct', correction, ASSERT_OPTIONS);
      const old = await this.#live(statement);
      const { subject, predicate, object, graph } = old.quad;
      const { validFromMs, validToMs, support } = old;
      const next = { subject, predicate, object, graph, validFromMs, validToMs, support, ...correction };
      const corrected = quadOf(next);
      checkValidTime(next);
      await this.#retract(old);
      return this.#assert(corrected, next);
    });
  }

  /**
   * Says something about a statement, in its graph and resting on it. The store links the two with
   * `rdf:reifies`, so SPARQL finds it as `?s ?p ?o {| ?predicate ?object |}`.
   */
  annotate(
    statement: Statement | number,
    predicate: Fact['predicate'],
    object: Fact['object'],
  ): Promise<Statement> {
    return this.#calls.run(async () => {
      const about = await this.#live(statement);
      const { iri: subject, validFromMs, validToMs, quad: said } = about;
      const annotation = quadOf({ subject, predicate, object, graph: said.graph });
      const options = { validFromMs, validToMs, support: about };
      await this.#assert(
        quad(subject, REIFIES, quad(said.subject, said.predicate, said.object), said.graph),
        options,
      );
      return this.#assert(annotation, options);
    });
  }

  async #assert(fact: Fact, options: AssertOptions): Promise<Statement> {
    checkValidTime(options);
    const support = typeof options.support === 'object' ? options.support.iri.value : options.support;
    if (support?.startsWith(STATEMENT_PREFIX))
      await this.#live(Number(support.slice(STATEMENT_PREFIX.length)));
    const values = [
      ...encodeQuad(quadOf(fact)),
      options.validFromMs ?? null,
      options.validToMs ?? null,
      support === undefined ? null : toSqlText(support),
    ];
    const [held] = await this.#sql.all<StatementRow>(
      `SELECT * FROM statements INDEXED BY statements_live
       WHERE retracted_tx IS NULL AND (${COLUMNS}) IS (?, ?, ?, ?, ?, ?, ?)`,
      values,
    );
    if (held) return statementOf(held);
    const [added] = await this.#sql.all<StatementRow>(
      `INSERT INTO statements (${COLUMNS}, added_tx) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING *`,
      [...values, this.id],
    );
    return statementOf(added!);
  }

  async #retract({ id }: Statement): Promise<Statement[]> {
    const rows = await retractWhere(this.#sql, 'SELECT CAST(? AS INTEGER)', [id]);
    return rows.map(statementOf).sort((a, b) => a.id - b.id);
  }

  async #live(statement: Statement | number): Promise<Statement> {
    const id = typeof statement === 'number' ? statement : statement?.id;
    if (typeof id !== 'number')
      throw invalidArgument('Name a statement by its id, or pass what `await assert(…)` gave.');
    const [row] = await this.#sql.all<StatementRow>('SELECT * FROM statements WHERE id = ?', [id]);
    if (row?.retracted_tx === null) return statementOf(row);
    const fault = row ? `was retracted in transaction ${row.retracted_tx}` : 'does not exist';
    throw new StatementError('no-such-statement', `Statement ${id} ${fault}. Name one that holds now.`);
  }
}

function checkValidTime({ validFromMs = -Infinity, validToMs = Infinity }: AssertOptions): void {
  if (typeof validFromMs === 'number' && typeof validToMs === 'number' && validFromMs < validToMs) return;
  throw new StatementError(
    'invalid-time',
    `Valid time runs from ${validFromMs} to ${validToMs}. Give milliseconds since the epoch, the start before the end.`,
  );
}
