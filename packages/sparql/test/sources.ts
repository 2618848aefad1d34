import { literal, namedNode, quad } from '@vertep/rdf';
import { matchesPattern } from '@vertep/sparql';

/** A source that gives exactly the matching quads, and counts them. */
export function sourceOf(quads) {
  return {
    given: 0,
    async *match(pattern) {
      const page = quads.filter((each) => matchesPattern(each, pattern));
      this.given += page.length;
      yield page;
    },
  };
}

export const iri = (name) => namedNode(`urn:x:${name}`);

/** Quads that give each text to a subject of its own. */
export const labelled = (texts) =>
  texts.map((text, index) => quad(iri(index), iri('label'), literal(text), iri('g')));
