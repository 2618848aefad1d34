import { stateIri } from '@vertep/rdf';
import {
  DATA_NAMESPACE,
  type QueryResult,
  type Scalar,
  type Task,
  statePredicates,
  hasEnded,
} from '@vertep/store';

/** What the store holds of an actor after its last entry, besides the journal. */
export interface StoredFacts {
  timers: readonly Task[];
  work: readonly Task[];
  /** Absent if the store answers no queries. */
  graph: StoredGraph | undefined;
}

/** An actor as the current-state graph shows it. */
export interface StoredGraph {
  /** That of its session, which a pause leaves running. */
  status: 'running' | 'done';
  isActive(version: string, stateId: string): boolean;
  variables: Map<string, Scalar>;
}

/** Asks for the statements about the parameter `actor`. */
export const GRAPH_QUERY = 'SELECT ?predicate ?object { GRAPH ?actor { ?actor ?predicate ?object } }';

/** Reads the answer to `GRAPH_QUERY`. */
export function graphOf({ rows }: QueryResult): StoredGraph | undefined {
  const states = new Set<string>();
  const variables = new Map<string, Scalar>();
  let status: StoredGraph['status'] | undefined;
  for (const row of rows) {
    const [predicate, object] = [row['predicate']!.value, row['object']!];
    if (predicate === statePredicates.inState.value) states.add(object.value);
    else if (predicate === statePredicates.status.value) status = hasEnded(object.value) ? 'done' : 'running';
    else if (predicate.startsWith(DATA_NAMESPACE) && object.termType === 'Literal') {
      const name = JSON.parse(`"${decodeURIComponent(predicate.slice(DATA_NAMESPACE.length))}"`) as string;
      variables.set(name, scalarOf(object.value, object.datatype.value));
    }
  }
  return status && { status, variables, isActive: (version, id) => states.has(stateIri(version, id)) };
}

function scalarOf(text: string, datatype: string): Scalar {
  switch (datatype.slice(datatype.indexOf('#') + 1)) {
    case 'string':
      return text;
    case 'boolean':
      return text === 'true';
    case 'dateTime':
      // ECMAScript wants a sign and six digits for a year outside 0 to 9999.
      return new Date(
        text.replace(
          /^(-\d{4,}|\d{5,})/,
          (year) => (year[0] === '-' ? '-' : '+') + year.replace('-', '').padStart(6, '0'),
        ),
      );
    case 'integer':
      return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
    default:
      return Number(text.replace('INF', 'Infinity'));
  }
}
