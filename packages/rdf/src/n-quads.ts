import type { BaseQuad, Literal, Term } from '@rdfjs/types';
import { VertepError } from '@vertep/core';

const XSD_STRING = 'http://www.w3.org/2001/XMLSchema#string';

const SHORT_ESCAPES: Record<string, string> = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  '"': '\\"',
  '\\': '\\\\',
};

// With the `u` flag, the surrogate range matches only a lone half, which UTF-8 would turn into U+FFFD.
// oxlint-disable-next-line no-control-regex
const ESCAPED_IN_STRING = /[\0-\x1f\x7f"\\\ud800-\udfff]/gu;
// oxlint-disable-next-line no-control-regex
const ESCAPED_IN_IRI = /[\0-\x20<>"{}|^`\\]/g;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

/** A string in quotes, escaped as canonical N-Quads asks. Turtle and SPARQL read the same form. */
function quoteString(text: string): string {
  return `"${text.replace(ESCAPED_IN_STRING, (found) => SHORT_ESCAPES[found] ?? unicodeEscape(found))}"`;
}

function literalText({ value, language, direction, datatype }: Literal): string {
  if (language) return `${quoteString(value)}@${language}${direction ? `--${direction}` : ''}`;
  return quoteString(value) + (datatype.value === XSD_STRING ? '' : `^^${termToNQuads(datatype)}`);
}

function tripleText({ subject, predicate, object }: BaseQuad): string {
  return `${termToNQuads(subject)} ${termToNQuads(predicate)} ${termToNQuads(object)}`;
}

/** One term as N-Quads writes it. The default graph is the empty string. */
export function termToNQuads(term: Term): string {
  switch (term.termType) {
    case 'NamedNode':
      return `<${term.value.replace(ESCAPED_IN_IRI, unicodeEscape)}>`;
    case 'Literal':
      return literalText(term);
    case 'BlankNode':
      return `_:${term.value}`;
    case 'Quad':
      return `<<( ${tripleText(term)} )>>`;
    case 'DefaultGraph':
      return '';
    case 'Variable':
      throw new VertepError(
        'invalid-term',
        `N-Quads cannot hold the variable ?${term.value}; bind it first.`,
      );
  }
}

/** Quads as N-Quads text, one a line, in the order given. */
export function toNQuads(quads: Iterable<BaseQuad>): string {
  let text = '';
  for (const quad of quads) {
    const graph = termToNQuads(quad.graph);
    text += `${tripleText(quad)}${graph && ` ${graph}`} .\n`;
  }
  return text;
}
