import type { Literal, NamedNode, Quad } from '@rdfjs/types';
import { fnv1a } from '@vertep/primitives';
import { literal, namedNode, quad, scalarLiteral, vt, termKey, termText } from '@vertep/rdf';
import type { Queryable } from '../graph/graph-store.js';

/** The graph in which a projection records how far it has got. */
const PROJECTION_GRAPH = 'urn:vertep:projection';

const POSITION = vt('projectedPosition');
const STATE = vt('projectedState');
const CHART = vt('projectedChart');

/** A state mark starts with a position, and an actor that only has dead letters is at 0. */
const UNLISTED_PREFIX = '0/';

/** Under the limit that servers commonly set on an answer. */
const ROWS_PER_ANSWER = 900;

const mark = (subject: string, predicate: NamedNode, object: Literal): Quad =>
  quad(namedNode(subject), predicate, object, namedNode(PROJECTION_GRAPH));

/** Says that an actor's entries are all there, up to a position. */
export function positionMark(actor: string, position: number): Quad {
  return mark(actor, POSITION, scalarLiteral(position));
}

/** Says what an actor's graph shows. Dead letters come and go without an entry, so they are in it too. */
export function stateMark(actor: string, position: number, deadLetters: readonly string[]): Quad | undefined {
  if (position === 0 && deadLetters.length === 0) return undefined;
  const letters = `${deadLetters.length}/${fnv1a(deadLetters.toSorted().join(' '))}`;
  return mark(actor, STATE, literal(`${position}/${letters}`));
}

/** Says that an actor's graph is being replaced, so that no other state mark is believed. */
export function pendingMark(actor: string): Quad {
  return mark(actor, STATE, literal(`${UNLISTED_PREFIX}pending`));
}

/** Says that a version's chart is all there. */
export function chartMark(version: string): Quad {
  return mark(version, CHART, literal('whole'));
}

/** What a projection says of one actor. An interrupted run can leave more than one mark of a kind. */
export interface Marks {
  positions: number[];
  states: Quad[];
}

/** Whether the marks are just the one that is wanted, or none if none is. */
export function areExactly(marks: readonly Quad[], wanted: Quad | undefined): boolean {
  return marks.map(termKey).join() === (wanted ? termKey(wanted) : '');
}

/** The marks of each actor. */
export async function readMarks(target: Queryable, actors: readonly string[]): Promise<Map<string, Marks>> {
  const marks = new Map(actors.map((actor): [string, Marks] => [actor, { positions: [], states: [] }]));
  const values = actors.map((actor) => termText(namedNode(actor))).join(' ');
  const { rows } = await target.query(
    `SELECT ?actor ?kind ?mark { VALUES ?actor { ${values} } GRAPH <${PROJECTION_GRAPH}> { ?actor ?kind ?mark } }`,
  );
  for (const row of rows) {
    const [actor, kind, value] = [row.actor!.value, row.kind!.value, row.mark!.value];
    if (kind === POSITION.value) marks.get(actor)?.positions.push(Number(value));
    if (kind === STATE.value) marks.get(actor)?.states.push(mark(actor, STATE, literal(value)));
  }
  return marks;
}

/** The versions whose charts are there. */
export function projectedVersions(target: Queryable): Promise<Set<string>> {
  return subjects(target, `?subject <${CHART.value}> ?mark`);
}

/** The actors that have a graph in the projection, although the source may no longer list them. */
export function unlistedActors(target: Queryable): Promise<Set<string>> {
  const { value } = STATE;
  return subjects(target, `?subject <${value}> ?mark FILTER STRSTARTS(STR(?mark), "${UNLISTED_PREFIX}")`);
}

async function subjects(target: Queryable, pattern: string): Promise<Set<string>> {
  // This reads a mark for each actor, however many there are.
  const options = { maxQuads: Infinity };
  const found = new Set<string>();
  for (let after = '', more = true; more;) {
    const { rows } = await target.query(
      `SELECT DISTINCT ?subject { GRAPH <${PROJECTION_GRAPH}> { ${pattern} } FILTER (STR(?subject) > ${termText(literal(after))}) }
       ORDER BY STR(?subject) LIMIT ${ROWS_PER_ANSWER}`,
      options,
    );
    for (const { subject } of rows) found.add((after = subject!.value));
    more = rows.length === ROWS_PER_ANSWER;
  }
  return found;
}
