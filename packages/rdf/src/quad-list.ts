import type { BaseQuad } from '@rdfjs/types';
import { invalidArgument } from '@vertep/core';

/** The quads that a call was given, as an array. Anything but RDF/JS quads is refused. */
export function quadList<Q extends BaseQuad>(call: string, quads: Iterable<Q>): Q[] {
  const list = typeof quads?.[Symbol.iterator] === 'function' ? Array.from(quads) : undefined;
  if (list?.every(isQuad)) return list;
  throw invalidArgument(
    `${call} takes a list of RDF/JS quads. Make each with quad(subject, predicate, object, graph).`,
  );
}

function isQuad(quad: BaseQuad): boolean {
  return Boolean(
    quad?.subject?.termType && quad.predicate?.termType && quad.object?.termType && quad.graph?.termType,
  );
}
