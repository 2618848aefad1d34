import { decodeValue } from '@vertep/core';
import type { ActorQuery, ActorSummary, Scalar } from '@vertep/store';
import { toBigint, type Database } from '../connection/database.js';
import { fromText, keyOf, toText } from '../connection/text.js';

/** An actor's current state, with the variables that its graph shows. */
export interface ActorState {
  summary: ActorSummary;
  variables: [name: string, value: Scalar][];
}

/** An `ActorQuery` that can also name one actor. */
export type StateQuery = ActorQuery & { address?: string | undefined };

/** What `stateColumns` gives. */
export interface StateRow extends Omit<ActorSummary, 'states'> {
  states: [id: string, enteredAtMs: number][] | null;
  variables?: [name: string, value: string][] | null;
}

function selection(schema: string, query: StateQuery, bind: (value: unknown) => string): string {
  // With a state, the index of states gives the order, so that a page costs what it holds.
  const order = query.inState === undefined ? 'a.actor' : 's.actor';
  const conditions = ['a.head > 0'];
  if (query.address !== undefined) conditions.push(`a.actor = ${bind(keyOf(query.address))}`);
  if (query.type !== undefined) {
    const type = bind(toText(query.type));
    conditions.push(`hashtextextended(a.type, 0) = hashtextextended(${type}, 0) AND a.type = ${type}`);
  }
  if (query.version !== undefined) conditions.push(`a.version = ${bind(toText(query.version))}`);
  if (query.status !== undefined) conditions.push(`coalesce(a.status, 'running') = ${bind(query.status)}`);
  if (query.keyContains !== undefined)
    conditions.push(`strpos(a.key, ${bind(toText(query.keyContains))}) > 0`);
  if (query.after !== undefined) conditions.push(`${order} > ${bind(keyOf(query.after))}`);
  if (query.inState !== undefined) {
    conditions.push(`s.state = ${bind(keyOf(query.inState))}`);
    if (query.enteredBefore !== undefined) conditions.push(`s.entered_at_ms < ${bind(query.enteredBefore)}`);
  }
  const join = query.inState === undefined ? '' : `JOIN ${schema}.states s ON s.actor = a.actor`;
  return `FROM ${schema}.actors a ${join} WHERE ${conditions.join(' AND ')}
    ORDER BY ${order} LIMIT ${bind(toBigint(query.limit))}`;
}

/** The columns of a `StateRow` for the actor `a`. @param variables Whether to give them, or a condition on those to give. */
export function stateColumns(variables: boolean | string): string {
  const values = `(SELECT json_agg(json_build_array(name, value)) FROM variables WHERE actor = a.actor AND ${variables})`;
  return `a.address, coalesce(a.type, '') AS type, coalesce(a.key, '') AS key,
    coalesce(a.version, '') AS version, coalesce(a.status, 'running') AS status, a.head AS position,
    (SELECT json_agg(json_build_array(id, entered_at_ms)) FROM states WHERE actor = a.actor) AS states,
    ${variables ? values : 'NULL'} AS variables`;
}

/** Reads what `stateColumns` gave. */
export function stateOf(row: StateRow): ActorState {
  return {
    summary: {
      address: fromText(row.address),
      type: fromText(row.type),
      key: fromText(row.key),
      version: fromText(row.version),
      status: row.status,
      position: row.position,
      states: (row.states ?? []).map(([id, enteredAtMs]) => ({ id: fromText(id), enteredAtMs })),
    },
    variables: (row.variables ?? []).map(([name, value]) => [
      fromText(name),
      decodeValue(fromText(value)) as Scalar,
    ]),
  };
}

/** A page of actors by their current state. Variables are read only if asked for. */
export async function currentStates(
  database: Database,
  query: StateQuery,
  parts: { variables: boolean },
): Promise<ActorState[]> {
  const parameters: unknown[] = [];
  const from = selection(database.schema, query, (value) => `$${parameters.push(value)}`);
  const rows = await database.rows<StateRow>(`SELECT ${stateColumns(parts.variables)} ${from}`, parameters);
  return rows.map(stateOf);
}
