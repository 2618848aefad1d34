import { answerQuery, type QuadSource, type QueryOptions, type QueryResult } from '@vertep/sparql';
import type { Sql } from '../sqlite/connection.js';
import { checkMoment, type Cut, cutAt, type Moment } from './cut.js';
import { matchStatements, statementSource } from './statement-rows.js';
import type { Fact, Statement } from './statement.js';
import { searchPattern } from './terms.js';

/** The quads of a store at one moment. */
export class GraphView {
  /** The quads by pattern. */
  readonly quads: QuadSource;
  readonly #fix: () => Promise<QuadSource>;

  /** @internal */
  constructor(fix: () => Promise<QuadSource>) {
    this.#fix = fix;
    this.quads = {
      async *match(pattern) {
        yield* (await fix()).match(pattern);
      },
    };
  }

  /** Answers SPARQL. The default graph is the union of all graphs. */
  async query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return answerQuery(await this.#fix(), sparql, options);
  }
}

/** One file at one moment. */
export class View extends GraphView {
  readonly #sql: Sql;
  readonly #moment: Moment;

  /** @internal */
  constructor(sql: Sql, moment: Moment, sourceAt = (cut: Cut): QuadSource => statementSource(sql, cut)) {
    const fixed = checkMoment(moment);
    super(async () => sourceAt(await cutAt(sql, fixed)));
    this.#sql = sql;
    this.#moment = fixed;
  }

  /** The asserted statements that have the given parts, oldest first. */
  async statements(parts: Partial<Fact> = {}): Promise<Statement[]> {
    const pages: Statement[][] = [];
    for await (const page of matchStatements(this.#sql, searchPattern('statements', parts), await this.cut()))
      pages.push(page);
    return pages.flat();
  }

  /** @internal */
  protected cut(): Promise<Cut> {
    return cutAt(this.#sql, this.#moment);
  }
}
