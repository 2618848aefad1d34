import type { NamedNode, Quad, Quad_Graph, Quad_Object, Quad_Predicate, Quad_Subject } from '@rdfjs/types';
import { VertepError } from '@vertep/core';

/** A statement's place on both time axes. Each span includes its start and not its end; undefined is open. */
export interface Lifetime {
  /** The transaction that added it. */
  addedTx: number;
  /** The transaction that retracted it. */
  retractedTx: number | undefined;
  /** When it became true in the world. */
  validFromMs: number | undefined;
  /** When it ceased to be. */
  validToMs: number | undefined;
}

/** A quad, as the store holds it. */
export interface Statement extends Lifetime {
  id: number;
  /** Names the statement in statements about it. */
  iri: NamedNode;
  quad: Quad;
  /** The IRI of what it rests on. If that is a statement, retracting it retracts this one too. */
  support: string | undefined;
}

/** An RDF/JS quad, or the same with plain values: a string is an IRI, except as the object, where it is text. */
export interface Fact {
  subject: Quad_Subject | string;
  predicate: Quad_Predicate | string;
  object: Quad_Object | string | number | boolean | bigint | Date;
  graph?: Quad_Graph | string | undefined;
}

/** What may be said of a fact when it is asserted. */
export interface AssertOptions {
  validFromMs?: number | undefined;
  validToMs?: number | undefined;
  /** A statement that is not retracted, or any IRI. */
  support?: Statement | string | undefined;
}

/** A call named a statement or a time that cannot be used. Nothing was changed. */
export class StatementError extends VertepError {
  // oxlint-disable-next-line no-useless-constructor -- it narrows the code
  constructor(code: 'invalid-statement' | 'invalid-time' | 'no-such-statement', message: string) {
    super(code, message);
  }
}

/** A statement's IRI is this and its id. */
export const STATEMENT_PREFIX = 'urn:tiramemsu:statement:';
