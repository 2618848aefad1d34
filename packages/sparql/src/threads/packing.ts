// Terms lose their methods between threads, and objects are slow to copy. So they cross as strings and arrays.
import type { NamedNode, Quad, Term } from '@rdfjs/types';
import { defaultGraph, labelled, languageLiteral, literal, namedNode, quad } from '@vertep/rdf';
import type { QueryResult } from '@vertep/store';
import { TimeSlice } from './time-slice.js';

/** About what can be unpacked in a millisecond. */
const PIECE_CHARACTERS = 32_000;

/** A term. A string is an IRI. */
export type PackedTerm =
  | string
  | [type: 'DefaultGraph']
  | [type: 'BlankNode' | 'Variable', label: string]
  | [type: 'Literal', value: string, datatype: string]
  | [type: 'Language', value: string, language: string, direction: string]
  | [type: 'Quad', subject: PackedTerm, predicate: PackedTerm, object: PackedTerm, graph: PackedTerm];

/** Quads: their terms as a JSON array, and four indexes into that for each quad. */
export interface PackedQuads {
  terms: string;
  places: Uint32Array;
}

type PackedRow = [name: string, term: PackedTerm][];

/** A result, with its rows or quads as JSON arrays in buffers that move between threads without a copy. */
export interface PackedResult {
  head: QueryResult;
  pieces: Uint8Array<ArrayBuffer>[];
}

export function packTerm(term: Term): PackedTerm {
  switch (term.termType) {
    case 'NamedNode':
      return term.value;
    case 'Literal':
      return term.language
        ? ['Language', term.value, term.language, term.direction ?? '']
        : ['Literal', term.value, term.datatype.value];
    case 'Quad':
      return [
        'Quad',
        packTerm(term.subject),
        packTerm(term.predicate),
        packTerm(term.object),
        packTerm(term.graph),
      ];
    case 'DefaultGraph':
      return ['DefaultGraph'];
    default:
      return [term.termType, term.value];
  }
}

export function unpackTerm(term: PackedTerm): Term {
  if (typeof term === 'string') return namedNode(term);
  switch (term[0]) {
    case 'Literal':
      return literal(term[1], namedNode(term[2]));
    case 'Language':
      return languageLiteral(term[1], term[2], term[3]);
    case 'Quad':
      return quad(...((term.slice(1) as PackedTerm[]).map(unpackTerm) as Parameters<typeof quad>));
    case 'DefaultGraph':
      return defaultGraph();
    default:
      return labelled(term[0], term[1]);
  }
}

/** Packs each term once, however many of the quads have that same object in it. */
export function packQuads(quads: readonly Quad[]): PackedQuads {
  const indexes = new Map<Term, number>();
  const terms: PackedTerm[] = [];
  const places = new Uint32Array(4 * quads.length);
  let at = 0;
  for (const { subject, predicate, object, graph } of quads) {
    for (const term of [subject, predicate, object, graph]) {
      let index = indexes.get(term);
      if (index === undefined) indexes.set(term, (index = terms.push(packTerm(term)) - 1));
      places[at++] = index;
    }
  }
  return { terms: JSON.stringify(terms), places };
}

export function unpackQuads({ terms, places }: PackedQuads): Quad[] {
  const unpacked = (JSON.parse(terms) as PackedTerm[]).map(unpackTerm);
  const termAt = (at: number): NamedNode => unpacked[places[at]!] as NamedNode;
  const quads: Quad[] = [];
  for (let at = 0; at < places.length; at += 4) {
    quads.push(quad(termAt(at), termAt(at + 1), termAt(at + 2), termAt(at + 3)));
  }
  return quads;
}

export function packResult(result: QueryResult): PackedResult {
  const items: (PackedTerm | PackedRow)[] =
    result.quads?.map(packTerm) ??
    result.rows.map((row): PackedRow => Object.entries(row).map(([name, term]) => [name, packTerm(term)]));
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let next = 0; next < items.length;) {
    let json = JSON.stringify(items[next++]);
    while (next < items.length && json.length < PIECE_CHARACTERS) json += `,${JSON.stringify(items[next++])}`;
    pieces.push(new TextEncoder().encode(`[${json}]`));
  }
  return { head: { ...result, rows: [], ...(result.quads && { quads: [] }) }, pieces };
}

/** Shares the thread while it works. */
export async function unpackResult(
  { head, pieces }: PackedResult,
  signal?: AbortSignal,
): Promise<QueryResult> {
  const slice = new TimeSlice();
  for (const piece of pieces) {
    if (slice.isOver) await slice.next();
    signal?.throwIfAborted();
    const items: unknown = JSON.parse(new TextDecoder().decode(piece));
    if (head.quads) head.quads.push(...((items as PackedTerm[]).map(unpackTerm) as Quad[]));
    else head.rows.push(...(items as PackedRow[]).map(unpackRow));
  }
  return head;
}

function unpackRow(row: PackedRow): Record<string, Term> {
  return Object.fromEntries(row.map(([name, term]) => [name, unpackTerm(term)]));
}
