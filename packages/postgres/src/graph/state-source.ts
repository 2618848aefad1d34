import { stateIri } from '@vertep/rdf';
import type { QuadPattern, QuadSource } from '@vertep/sparql';
import { DATA_NAMESPACE, statePredicates, stateQuads } from '@vertep/store';
import type { Database } from '../connection/database.js';
import { currentStates, type StateQuery } from './current-state.js';

const PAGE_SIZE = 100;

/** The current-state statements, fetched by whichever index the pattern allows. */
export function stateSource(database: Database): QuadSource {
  return {
    async *match(pattern) {
      const query = { ...narrow(pattern), address: pattern.graph?.value, limit: PAGE_SIZE };
      const variables = pattern.predicate?.value.startsWith(DATA_NAMESPACE) ?? true;
      for (let after: string | undefined, more = true; more;) {
        const page = await currentStates(database, { ...query, after }, { variables });
        yield page.flatMap((state) => stateQuads(state.summary, state.variables));
        after = page.at(-1)?.summary.address;
        more = page.length === PAGE_SIZE;
      }
    },
  };
}

function narrow({ predicate, object }: QuadPattern): Partial<StateQuery> {
  if (!predicate || !object) return {};
  switch (predicate.value) {
    case statePredicates.chartType.value:
      return { type: object.value };
    case statePredicates.chartVersion.value:
      return { version: object.value };
    case statePredicates.key.value:
      return { keyContains: object.value };
    case statePredicates.inState.value:
      return { inState: plainStateId(object.value) };
    default:
      return {};
  }
}

/** The id in a state's IRI, if the IRI has it as it is. For any other, all actors are looked at. */
function plainStateId(iri: string): string | undefined {
  const [, version, id] = /^(.*)#s\.([\w.-]+)$/.exec(iri) ?? [];
  return version !== undefined && id !== undefined && stateIri(version, id) === iri ? id : undefined;
}
