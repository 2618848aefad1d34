import type { Literal, NamedNode, Quad } from '@rdfjs/types';
import { fnv1a } from '@vertep/primitives';
import { literal, namedNode, quad, scalarLiteral, vt, termKey, termText } from '@vertep/rdf';
import type { Queryable } from '../graph/graph-store.js';

/** The graph in which a projection records how far it has got. */
const PROJECTION_GRAPH = 'urn:vertep:projection';

const POSITION = vt('projectedPosition');
const STATE = vt('projectedState');
const GENERATION = vt('projectedGeneration');
const LETTERS = vt('projectedDeadLetters');
const CHART = vt('projectedChart');
const REVISION = vt('projectedRevision');

/** Under the limit that servers commonly set on an answer. */
export const ROWS_PER_ANSWER = 900;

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

/** Says that an actor is being copied, so that no other state mark is believed. */
export function pendingMark(actor: string): Quad {
  return mark(actor, STATE, literal('0/pending'));
}

/** Says how often the address had been erased for reuse, if it ever had. */
export function generationMark(actor: string, generation: number): Quad {
  return mark(actor, GENERATION, scalarLiteral(generation));
}

/** Says that an actor's graph may show dead letters. No feed tells when those go, so each run looks. */
export function lettersMark(actor: string): Quad {
  return mark(actor, LETTERS, literal('some'));
}

/** Says that a version's chart is all there. */
export function chartMark(version: string): Quad {
  return mark(version, CHART, literal('whole'));
}

/** Says that all is there that the source's subscription had read at this revision. */
export function revisionMark(revision: string): Quad {
  return mark(PROJECTION_GRAPH, REVISION, literal(revision));
}

/** What a projection says of one actor. An interrupted run can leave more than one mark of a kind. */
export interface Marks {
  positions: number[];
  states: Quad[];
  generation: number;
  hasLetters: boolean;
}

/** The marks of an actor that the projection does not have. */
export function noMarks(): Marks {
  return { positions: [], states: [], generation: 0, hasLetters: false };
}

/** An actor's marks as quads. Those by which a run finds the actor again come last. */
export function quadsOf(actor: string, { positions, states, generation, hasLetters }: Marks): Quad[] {
  return [
    ...positions.map((position) => positionMark(actor, position)),
    ...(generation > 0 ? [generationMark(actor, generation)] : []),
    ...states,
    ...(hasLetters ? [lettersMark(actor)] : []),
  ];
}

/** Whether the marks are just the one that is wanted, or none if none is. */
export function areExactly(marks: readonly Quad[], wanted: Quad | undefined): boolean {
  return marks.map(termKey).join() === (wanted ? termKey(wanted) : '');
}

/** Actors as the values of a SPARQL variable. */
export function valuesOf(actors: readonly string[]): string {
  return `VALUES ?actor { ${actors.map((actor) => termText(namedNode(actor))).join(' ')} }`;
}

/** The marks of each actor. */
export async function readMarks(target: Queryable, actors: readonly string[]): Promise<Map<string, Marks>> {
  const byActor = new Map(actors.map((actor) => [actor, noMarks()]));
  const { rows } = await target.query(
    `SELECT ?actor ?kind ?mark { ${valuesOf(actors)} GRAPH <${PROJECTION_GRAPH}> { ?actor ?kind ?mark } }`,
  );
  for (const row of rows) {
    const [actor, kind, value] = [row.actor!.value, row.kind!.value, row.mark!.value];
    const marks = byActor.get(actor)!;
    if (kind === POSITION.value) marks.positions.push(Number(value));
    if (kind === STATE.value) marks.states.push(mark(actor, STATE, literal(value)));
    if (kind === GENERATION.value) marks.generation = Number(value);
    if (kind === LETTERS.value) marks.hasLetters = true;
  }
  return byActor;
}

/** The versions whose charts are there. */
export function projectedVersions(target: Queryable): Promise<Set<string>> {
  return found(target, `?found <${CHART.value}> ?mark`);
}

/** Every actor that the projection has anything of. */
export function projectedActors(target: Queryable): Promise<Set<string>> {
  return found(target, `?found <${STATE.value}> ?mark`);
}

/** The actors whose graphs may show dead letters. */
export function actorsWithLetters(target: Queryable): Promise<Set<string>> {
  return found(target, `?found <${LETTERS.value}> ?mark`);
}

/** The revisions of the source's subscription that the projection has kept up with. */
export function projectedRevisions(target: Queryable): Promise<Set<string>> {
  return found(target, `<${PROJECTION_GRAPH}> <${REVISION.value}> ?found`);
}

async function found(target: Queryable, pattern: string): Promise<Set<string>> {
  // This may read a mark for each actor, however many there are.
  const options = { maxQuads: Infinity };
  const values = new Set<string>();
  for (let after = '', more = true; more;) {
    const { rows } = await target.query(
      `SELECT DISTINCT ?found { GRAPH <${PROJECTION_GRAPH}> { ${pattern} } FILTER (STR(?found) > ${termText(literal(after))}) }
       ORDER BY STR(?found) LIMIT ${ROWS_PER_ANSWER}`,
      options,
    );
    for (const row of rows) values.add((after = row.found!.value));
    more = rows.length === ROWS_PER_ANSWER;
  }
  return values;
}
