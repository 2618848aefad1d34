import type { Quad, Term } from '@rdfjs/types';
import { checkOptionNames } from '@vertep/core';
import { defaultGraph, literal, namedNode, quad, scalarLiteral } from '@vertep/rdf';
import { copyQuad, type QuadPattern } from '@vertep/sparql';
import { fromSqlText, toSqlText } from '../sqlite/text.js';
import { type Fact, StatementError } from './statement.js';

/** The parts of a quad, in the order of `encodeQuad`. They are also the names of the columns. */
export const PARTS = ['subject', 'predicate', 'object', 'graph'] as const;

const ABSOLUTE_IRI = /^[a-z][a-z\d+.-]*:[^\p{Cc}\p{Surrogate} <>"{}|\\^`]*$/iu;

/** A term as the text of a column: a character for its kind, then its value. Equal terms give equal text. */
export function encodeTerm(term: Term): string {
  switch (term.termType) {
    case 'NamedNode':
      return `<${toSqlText(term.value)}`;
    case 'BlankNode':
      return `_${toSqlText(term.value)}`;
    case 'Literal':
      return `"${JSON.stringify([term.value, term.datatype.value, term.language, term.direction || ''])}`;
    case 'Quad':
      return `(${JSON.stringify(encodeQuad(term as Quad))}`;
    case 'DefaultGraph':
      return '';
    default:
      throw new StatementError('invalid-statement', `A statement cannot hold the variable ?${term.value}.`);
  }
}

/** The four columns of a quad. */
export function encodeQuad(statement: Quad): string[] {
  return PARTS.map((part) => encodeTerm(statement[part]));
}

/** Undoes `encodeQuad`. */
export function decodeQuad(columns: readonly string[]): Quad {
  const [subject, predicate, object, graph] = columns.map(decodeTerm);
  return copyQuad({ subject, predicate, object, graph } as Quad);
}

/** Gives bare data, which `copyQuad` turns into terms. */
function decodeTerm(text: string): object {
  const rest = text.slice(1);
  if (text === '') return defaultGraph();
  if (text[0] === '(') return decodeQuad(JSON.parse(rest) as string[]);
  if (text[0] !== '"')
    return { termType: text[0] === '<' ? 'NamedNode' : 'BlankNode', value: fromSqlText(rest) };
  const [value, datatype, language, direction] = JSON.parse(rest) as string[];
  return { termType: 'Literal', value, datatype: { value: datatype }, language, direction };
}

/** Refuses anything but an RDF/JS quad, or an object of its parts and `more`: a misspelt part would match everything. */
export function checkParts(call: string, parts: Partial<Fact>, more: readonly string[] = []): void {
  if ((parts as Partial<Quad> | undefined)?.termType !== 'Quad')
    checkOptionNames(call, parts ?? null, [...PARTS, ...more]);
}

/** The parts that a search was given, as a pattern of terms. */
export function searchPattern(call: string, parts: Partial<Fact>): QuadPattern {
  checkParts(call, parts);
  return patternOf(parts);
}

function patternOf({ subject, predicate, object, graph }: Partial<Fact>): QuadPattern {
  const named = (part: Term | string | undefined): Term | undefined =>
    typeof part === 'string' ? namedNode(part) : part;
  return {
    subject: named(subject),
    predicate: named(predicate),
    object: object === undefined ? undefined : objectOf(object),
    graph: named(graph),
  };
}

function objectOf(object: Fact['object']): Term {
  if (typeof object === 'string') return literal(object);
  const term = scalarLiteral(object) ?? object;
  if (typeof term === 'object' && term !== null && 'termType' in term) return term;
  throw new StatementError(
    'invalid-statement',
    'An object must be a term, text, a number, a boolean or a valid date.',
  );
}

const ALLOWED: Record<(typeof PARTS)[number], readonly string[]> = {
  subject: ['NamedNode', 'BlankNode'],
  predicate: ['NamedNode'],
  object: ['NamedNode', 'BlankNode', 'Literal', 'Quad'],
  graph: ['NamedNode', 'BlankNode', 'DefaultGraph'],
};

/** A fact as a quad. History cannot be deleted, so what RDF does not allow is refused before it gets in. */
export function quadOf(fact: Fact): Quad {
  const terms = patternOf(fact);
  terms.graph ??= defaultGraph();
  for (const part of PARTS) {
    const term = terms[part];
    if (!term || !ALLOWED[part].includes(term.termType)) {
      throw new StatementError('invalid-statement', `The ${part} must be a ${ALLOWED[part].join(' or a ')}.`);
    }
    if (term.termType === 'NamedNode' && !ABSOLUTE_IRI.test(term.value)) {
      throw new StatementError(
        'invalid-statement',
        `The ${part} ${JSON.stringify(term.value)} is not an absolute IRI. Give it a scheme, and percent-encode spaces.`,
      );
    }
  }
  const { subject, predicate, object, graph } = terms as Quad;
  return quad(subject, predicate, object, graph);
}
