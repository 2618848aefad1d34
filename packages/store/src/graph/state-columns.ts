import type { Literal, NamedNode, Quad } from '@rdfjs/types';
import { literal, namedNode, quad, type QuadPattern, scalarLiteral, stateIri } from '@vertep/rdf';
import type { ActorQuery } from '../journal/journal-store.js';
import type { Scalar } from '../journal/write.js';
import { DATA_NAMESPACE, statePredicates, variablePredicate } from './layout.js';

/** One thing that every actor's current state tells: a field, its active states, or a variable. */
export type StateColumn = 'type' | 'key' | 'version' | 'status' | 'state' | { variable: string };

/** An actor's value in a column. For `state` there is a cell for each active state, with its id and the version. */
export type StateCell = readonly [address: string, value: Scalar, version?: string];

/** What an index can narrow a scan of states by. */
export type StateNarrowing = Pick<ActorQuery, 'type' | 'version' | 'inState'>;

/** Reads one column of at least the actors that `narrowing` selects, in pages of about a millisecond's work. */
export type ColumnReader = (
  column: StateColumn,
  narrowing: StateNarrowing,
) => AsyncIterable<readonly StateCell[]>;

const COLUMNS = new Map<string, StateColumn>([
  [statePredicates.chartType.value, 'type'],
  [statePredicates.key.value, 'key'],
  [statePredicates.chartVersion.value, 'version'],
  [statePredicates.status.value, 'status'],
  [statePredicates.inState.value, 'state'],
]);

/** The quads for a pattern that names a predicate and no actor, which one column answers. Otherwise undefined. */
export function columnQuads(pattern: QuadPattern, read: ColumnReader): AsyncIterable<Quad[]> | undefined {
  const iri = pattern.predicate?.value;
  if (iri === undefined || pattern.graph) return undefined;
  const column = COLUMNS.get(iri) ?? variableColumn(iri);
  return column && quadsOf(namedNode(iri), objectMaker(column), read(column, narrowingOf(pattern)));
}

/** What a pattern's object says of the actors that can match it. */
export function narrowingOf({ predicate, object }: QuadPattern): StateNarrowing {
  if (object?.termType !== 'NamedNode') return {};
  if (statePredicates.chartType.equals(predicate)) return { type: object.value };
  if (statePredicates.chartVersion.equals(predicate)) return { version: object.value };
  // The IRI of a state with a very long id has only a hash of it.
  const [, id] = (statePredicates.inState.equals(predicate) && /#s\.([^#:]*)$/.exec(object.value)) || [];
  return { inState: id === undefined ? id : decoded(id) };
}

async function* quadsOf(
  predicate: NamedNode,
  objectOf: (cell: StateCell) => NamedNode | Literal | undefined,
  pages: AsyncIterable<readonly StateCell[]>,
): AsyncIterable<Quad[]> {
  for await (const cells of pages) {
    const quads: Quad[] = [];
    for (const cell of cells) {
      const [actor, object] = [namedNode(cell[0]), objectOf(cell)];
      if (object) quads.push(quad(actor, predicate, object, actor));
    }
    yield quads;
  }
}

/** Actors share the terms for their types, versions and states, which are few. */
function objectMaker(column: StateColumn): (cell: StateCell) => NamedNode | Literal | undefined {
  if (typeof column === 'object' || column === 'key') return ([, value]) => scalarLiteral(value);
  const made = new Map<string | undefined, Map<string, NamedNode | Literal>>();
  return ([, value, version]) => {
    const text = value as string;
    const terms = made.get(version) ?? made.set(version, new Map()).get(version)!;
    if (!terms.has(text))
      terms.set(
        text,
        column === 'status' ? literal(text) : namedNode(column === 'state' ? stateIri(version!, text) : text),
      );
    return terms.get(text);
  };
}

/** Undefined for a name with characters that its IRI escapes twice. Such a pattern reads whole states. */
export function variableColumn(iri: string): { variable: string } | undefined {
  const variable = decoded(iri.slice(DATA_NAMESPACE.length));
  return variable !== undefined && variablePredicate(variable).value === iri ? { variable } : undefined;
}

function decoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}
