import type { QuadPattern, QuadSource, QueryOptions } from '@vertep/sparql';

/** A page of quads. */
export type Page = ReturnType<QuadSource['match']> extends AsyncIterable<infer Item> ? Item : never;

/** From the server to a query thread. A page that is undefined ends its scan. */
export type ToThread =
  | { kind: 'query'; sparql: string; options: QueryOptions }
  | { kind: 'page'; scan: number; page: Page | undefined };

/** From a query thread to the server. */
export type FromThread =
  | { kind: 'ready' }
  | { kind: 'next'; scan: number; pattern: QuadPattern }
  | { kind: 'stop'; scan: number }
  | { kind: 'answer'; json: string }
  | { kind: 'refusal'; code: string; message: string };

/** A term or a quad without its methods, which cannot cross between threads. */
export function plain<Term>(term: Term): Term {
  if (typeof term !== 'object' || term === null) return term;
  const parts = term as Record<string, unknown>;
  const copy: Record<string, unknown> = { termType: parts.termType, value: parts.value };
  for (const name of PARTS.get(parts.termType) ?? []) copy[name] = plain(parts[name]);
  return copy as Term;
}

const PARTS = new Map<unknown, string[]>([
  ['Literal', ['language', 'direction', 'datatype']],
  ['Quad', ['subject', 'predicate', 'object', 'graph']],
]);
