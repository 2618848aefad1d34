import type { ActorQuery, ActorSummary, Scalar } from '@vertep/store';
import type { Sql, SqlValue } from '../sqlite/connection.js';
import { actorNumberSql, hashOf } from '../file/addresses.js';
import { fromSqlText, toSqlLimit, toSqlText } from '../sqlite/text.js';
import { decodeScalar, encodeScalar } from './change-codec.js';

/** An actor as its current-state graph has it, with the variables that the graph shows. */
export interface GraphState extends ActorSummary {
  variables: Map<string, Scalar>;
}

/** What `currentStateSql` gives, with the actor that it is of. */
export interface StateRow {
  address: string;
  position: number;
  state: string;
}

type StoredState = [
  type: string,
  key: string,
  version: string,
  status: ActorSummary['status'],
  states: [id: string, enteredAtMs: number][],
  variables: [name: string, value: string][],
];

/** Up to this many matches, reading them all by age and sorting beats passing over those that are too young. */
const FEW_MATCHES = 5000;

/**
 * An SQL expression for an actor's state as JSON, given one for its number. Keyframes store this text.
 * @param variables Whether to give them, or a condition on those to give.
 */
export function currentStateSql(actorId: string, variables: boolean | string = true): string {
  const pairs = (columns: string, table: string, condition: true | string = true): string =>
    `json((SELECT json_group_array(json_array(${columns})) FROM ${table} WHERE actor = profile.actor AND ${condition}))`;
  return `(
    SELECT json_array(
      (SELECT name FROM names WHERE id = profile.type), profile.key,
      (SELECT name FROM names WHERE id = profile.version), profile.status,
      ${pairs('state, entered_at', 'active_states')},
      ${variables ? pairs('name, value', 'variables', variables) : 'json_array()'})
    FROM profiles AS profile WHERE profile.actor = ${actorId})`;
}

/** Reads what `currentStateSql` gave. */
export function stateOf({ address, position, state }: StateRow): GraphState {
  const [type, key, version, status, states, variables] = JSON.parse(state) as StoredState;
  return {
    address: fromSqlText(address),
    type: fromSqlText(type),
    key: fromSqlText(key),
    version: fromSqlText(version),
    status,
    position,
    states: states.map(([id, enteredAtMs]) => ({ id: fromSqlText(id), enteredAtMs })),
    variables: new Map(variables.map(([name, value]) => [fromSqlText(name), decodeScalar(value)])),
  };
}

/** Undoes `stateOf`. */
export function stateText({ type, key, version, status, states, variables }: GraphState): string {
  return JSON.stringify([
    toSqlText(type),
    toSqlText(key),
    toSqlText(version),
    status,
    states.map(({ id, enteredAtMs }) => [toSqlText(id), enteredAtMs]),
    Array.from(variables, ([name, value]) => [toSqlText(name), encodeScalar(value)]),
  ] satisfies StoredState);
}

/** One actor's state now, or undefined if it has no entries. */
export async function readState(sql: Sql, address: string): Promise<GraphState | undefined> {
  const [row] = await sql.all<StateRow>(
    `SELECT address, position, ${currentStateSql('a.id')} AS state
     FROM actors AS a JOIN heads ON actor = a.id WHERE address = ? AND position > 0 AND generation IS NOT NULL`,
    [toSqlText(address)],
  );
  return row && stateOf(row);
}

/** A page of one shard's actors, in the order in which the shard first met them. */
export async function findStates(sql: Sql, query: ActorQuery, withVariables: boolean): Promise<GraphState[]> {
  const conditions: string[] = [];
  const parameters: SqlValue[] = [];
  const where = (condition: string, value: string | number | undefined): void => {
    if (value === undefined) return;
    conditions.push(`AND ${condition}`);
    parameters.push(typeof value === 'string' ? toSqlText(value) : value);
  };
  let source = 'profiles AS p';
  let number = 'p.actor';
  if (query.inState !== undefined) {
    const index = (await fewAreOldEnough(sql, query)) ? 'active_states_by_age' : 'active_states_by_state';
    source = `active_states AS s INDEXED BY ${index} CROSS JOIN profiles AS p ON p.actor = s.actor`;
    number = 's.actor';
    where('s.state = ?', query.inState);
    where('s.entered_at < ?', query.enteredBefore);
  }
  where('p.type = (SELECT id FROM names WHERE name = ?)', query.type);
  where('p.version = (SELECT id FROM names WHERE name = ?)', query.version);
  where('p.status = ?', query.status);
  where('instr(p.key, ?) > 0', query.keyContains);
  where(`${number} > ${actorNumberSql('?', '?')}`, query.after);
  if (query.after !== undefined) parameters.push(hashOf(query.after));
  const rows = await sql.all<StateRow>(
    `SELECT address, position, ${currentStateSql('a.id', withVariables)} AS state
     FROM (SELECT ${number} AS number FROM ${source} WHERE true ${conditions.join(' ')} ORDER BY 1 LIMIT ?)
     CROSS JOIN actors AS a ON a.id = number CROSS JOIN heads AS h ON h.actor = number ORDER BY number`,
    [...parameters, toSqlLimit(query.limit)],
  );
  return rows.map(stateOf);
}

async function fewAreOldEnough(sql: Sql, { inState = '', enteredBefore }: ActorQuery): Promise<boolean> {
  if (enteredBefore === undefined) return false;
  const beyond = await sql.all(
    `SELECT 1 FROM active_states INDEXED BY active_states_by_age
     WHERE state = ? AND entered_at < ? LIMIT 1 OFFSET ${FEW_MATCHES}`,
    [toSqlText(inState), enteredBefore],
  );
  return beyond.length === 0;
}
