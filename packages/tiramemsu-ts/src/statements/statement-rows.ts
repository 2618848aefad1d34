import type { Quad } from '@rdfjs/types';
import { namedNode } from '@vertep/rdf';
import type { QuadPattern, QuadSource } from '@vertep/sparql';
import { NEWEST_TX } from '../file/transactions.js';
import type { Sql, SqlValue } from '../sqlite/connection.js';
import { fromSqlText } from '../sqlite/text.js';
import type { Cut } from './cut.js';
import { type Statement, STATEMENT_PREFIX } from './statement.js';
import { decodeQuad, encodeQuad, encodeTerm, PARTS } from './terms.js';

/** A row of `statements`. */
export interface StatementRow extends Record<(typeof PARTS)[number], string> {
  id: number;
  valid_from: number | null;
  valid_to: number | null;
  support: string | null;
  added_tx: number;
  retracted_tx: number | null;
}

const PAGE_SIZE = 1000;
const ROWS_PER_READ = 200;
/** The parts of a pattern, from the one that usually narrows most. */
const INDEX_CHOICE = ['subject', 'object', 'graph', 'predicate'] as const;
const SAME_QUAD = `retracted_tx IS NULL AND (${PARTS.join(', ')}) = (r.value ->> 0, r.value ->> 1, r.value ->> 2, r.value ->> 3)`;

/** A row as a `Statement`. */
export function statementOf(row: StatementRow): Statement {
  return {
    id: row.id,
    iri: namedNode(STATEMENT_PREFIX + row.id),
    quad: decodeQuad(PARTS.map((part) => row[part])),
    addedTx: row.added_tx,
    retractedTx: row.retracted_tx ?? undefined,
    validFromMs: row.valid_from ?? undefined,
    validToMs: row.valid_to ?? undefined,
    support: row.support === null ? undefined : fromSqlText(row.support),
  };
}

/** Pages through the matching statements, oldest first: those that hold at the cut, or all there have been. */
export async function* matchStatements(
  sql: Sql,
  pattern: QuadPattern,
  cut: Cut | 'ever',
): AsyncIterable<Statement[]> {
  const parts = INDEX_CHOICE.filter((part) => pattern[part]);
  const conditions = parts.map((part) => `${part} = ?`);
  const parameters: SqlValue[] = parts.map((part) => encodeTerm(pattern[part]!));
  if (cut !== 'ever') {
    conditions.push('added_tx <= ? AND (retracted_tx IS NULL OR retracted_tx > ?)');
    parameters.push(cut.tx, cut.tx);
    if (cut.validAtMs !== undefined) {
      conditions.push('(valid_from IS NULL OR valid_from <= ?) AND (valid_to IS NULL OR valid_to > ?)');
      parameters.push(cut.validAtMs, cut.validAtMs);
    }
  }
  const select = `SELECT * FROM statements ${parts[0] ? `INDEXED BY statements_by_${parts[0]}` : ''}
    WHERE ${[...conditions, 'id > ?'].join(' AND ')} ORDER BY id LIMIT ${ROWS_PER_READ}`;
  for (let after = 0; ;) {
    const rows = await sql.all<StatementRow>(select, [...parameters, after]);
    if (rows.length > 0) yield rows.map(statementOf);
    if (rows.length < ROWS_PER_READ) return;
    after = rows[rows.length - 1]!.id;
  }
}

/** The quads of the statements that hold at a cut. */
export function statementSource(sql: Sql, cut: Cut): QuadSource {
  return {
    async *match(pattern) {
      for await (const page of matchStatements(sql, pattern, cut)) yield page.map(({ quad }) => quad);
    },
  };
}

/** Retracts the statements whose ids a query gives, and all that rest on them. */
export function retractWhere(
  sql: Sql,
  selectIds: string,
  parameters: readonly SqlValue[],
): Promise<StatementRow[]> {
  return sql.all(
    `WITH RECURSIVE falling (id) AS (
       ${selectIds}
       UNION
       SELECT s.id FROM falling JOIN statements AS s
       ON s.support = '${STATEMENT_PREFIX}' || falling.id AND s.retracted_tx IS NULL
     )
     UPDATE statements SET retracted_tx = ${NEWEST_TX} WHERE id IN falling RETURNING *`,
    parameters,
  );
}

function* pagesOf(quads: readonly Quad[]): Iterable<string> {
  for (let start = 0; start < quads.length; start += PAGE_SIZE) {
    const rows = quads.slice(start, start + PAGE_SIZE).map((quad) => JSON.stringify(encodeQuad(quad)));
    yield `[${[...new Set(rows)].join(',')}]`;
  }
}

/** Asserts those of the quads that no statement holds yet. */
export async function insertQuads(sql: Sql, quads: readonly Quad[]): Promise<void> {
  for (const page of pagesOf(quads)) {
    await sql.all(
      `INSERT INTO statements (${PARTS.join(', ')}, added_tx)
       SELECT r.value ->> 0, r.value ->> 1, r.value ->> 2, r.value ->> 3, ${NEWEST_TX} FROM jsonb_each(?) AS r
       WHERE NOT EXISTS (SELECT 1 FROM statements INDEXED BY statements_live WHERE ${SAME_QUAD})`,
      [page],
    );
  }
}

/** Retracts every statement of the quads. */
export async function removeQuads(sql: Sql, quads: readonly Quad[]): Promise<void> {
  const select = `SELECT s.id FROM jsonb_each(?) AS r CROSS JOIN statements AS s INDEXED BY statements_live ON ${SAME_QUAD}`;
  for (const page of pagesOf(quads)) await retractWhere(sql, select, [page]);
}

/** Retracts every statement of a graph. The empty name is the default graph's. */
export async function clearGraph(sql: Sql, graph: string): Promise<void> {
  await retractWhere(sql, 'SELECT id FROM statements WHERE graph = ? AND retracted_tx IS NULL', [
    graph && encodeTerm(namedNode(graph)),
  ]);
}
