import type { Quad, Term } from '@rdfjs/types';
import { literal, namedNode, quad, labelled, languageLiteral } from '@vertep/rdf';
import type { QueryResult } from '@vertep/store';

type JsonTerm =
  | { type: 'uri' | 'bnode'; value: string }
  | {
      type: 'literal' | 'typed-literal';
      value: string;
      datatype?: string;
      'xml:lang'?: string;
      'its:dir'?: string;
    }
  | { type: 'triple'; value: Record<'subject' | 'predicate' | 'object', JsonTerm> };

type JsonResults =
  { boolean: boolean } | { head: { vars: string[] }; results: { bindings: Record<string, JsonTerm>[] } };

/** Reads the answer to a SELECT or an ASK from the SPARQL results JSON format. */
export function readJsonResults(json: string): QueryResult {
  const answer = JSON.parse(json) as JsonResults;
  if ('boolean' in answer) return { form: 'ask', variables: [], rows: [], boolean: answer.boolean };
  const rows = answer.results.bindings.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, term]) => [name, readTerm(term)])),
  );
  return { form: 'select', variables: answer.head.vars, rows };
}

function readTerm(term: JsonTerm): Term {
  switch (term.type) {
    case 'uri':
      return namedNode(term.value);
    case 'bnode':
      return labelled('BlankNode', term.value);
    case 'triple':
      return quad(
        readTerm(term.value.subject) as Quad['subject'],
        readTerm(term.value.predicate) as Quad['predicate'],
        readTerm(term.value.object) as Quad['object'],
      );
    default:
      if (term['xml:lang']) return languageLiteral(term.value, term['xml:lang'], term['its:dir']);
      return literal(term.value, term.datatype === undefined ? undefined : namedNode(term.datatype));
  }
}
