import type { BaseQuad, Term } from '@rdfjs/types';
import { VertepError } from '@vertep/core';
import { termToNQuads } from './n-quads.js';

// SPARQL undoes `\u` escapes before it parses, so no escape makes these characters safe in an IRI.
// oxlint-disable-next-line no-control-regex
const ABSOLUTE_IRI = /^[a-zA-Z][a-zA-Z\d+.-]*:[^\0-\x20<>"{}|^`\\]*$/;
const LANGUAGE = /^(?:[a-z]+(?:-[a-z\d]+)*)?$/i;
const BLANK_LABEL = /^\w[\w-]*$/;

/**
 * A term as SPARQL and N-Quads write it. Half a surrogate pair, which RDF cannot hold, becomes U+FFFD.
 * @throws VertepError `invalid-term` if the text could be read as anything but that one term.
 */
export function termText(term: Term): string {
  switch (term.termType) {
    case 'Quad':
      return `<<( ${tripleText(term)} )>>`;
    case 'NamedNode':
      demand(ABSOLUTE_IRI.test(term.value), term.value, 'an absolute IRI. Percent-encode its variable parts');
      return `<${term.value}>`;
    case 'BlankNode':
      demand(BLANK_LABEL.test(term.value), term.value, 'a blank node label. Use letters and digits');
      break;
    case 'Literal':
      demand(LANGUAGE.test(term.language), term.language, 'a language tag');
      demand(/^(?:ltr|rtl)?$/.test(term.direction ?? ''), term.direction, 'a direction. Use ltr or rtl');
      termText(term.datatype);
  }
  return termToNQuads(term).replace(/\\(?:\\|uD[89A-F]..)/g, (escape) =>
    escape === '\\\\' ? escape : '\uFFFD',
  );
}

/** The subject, predicate and object of a quad, each as `termText` writes it. */
export function tripleText({ subject, predicate, object }: BaseQuad): string {
  return `${termText(subject)} ${termText(predicate)} ${termText(object)}`;
}

/** A quad as a line of N-Quads. */
export function quadLine(quad: BaseQuad): string {
  return `${tripleText(quad)} ${termText(quad.graph)} .\n`;
}

function demand(holds: boolean, text: unknown, expected: string): void {
  if (!holds) throw new VertepError('invalid-term', `${JSON.stringify(text)} is not ${expected}.`);
}
