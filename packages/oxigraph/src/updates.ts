import type { Quad, Term } from '@rdfjs/types';
import { namedNode } from '@vertep/rdf';
import { termText, TimeSlice, tripleText } from '@vertep/sparql';
import { UnsupportedError, type GraphCapabilities } from '@vertep/store';
import { statementRemovals, toRdf11 } from './rdf11.js';

/** What a store can take in one request. */
export interface UpdateRules extends GraphCapabilities {
  batchQuads: number;
}

/** The SPARQL Update requests that insert quads. */
export async function insertions(
  quads: readonly Quad[],
  rules: UpdateRules,
  slice: TimeSlice = new TimeSlice(),
): Promise<string[]> {
  if (rules.rdf12) return dataUpdates('INSERT', quads, rules, slice);
  const form = await toRdf11(quads, slice);
  return dataUpdates('INSERT', [...form.statements.flat(), ...form.quads], rules, slice);
}

/** The requests that remove quads. */
export async function removals(quads: readonly Quad[], rules: UpdateRules): Promise<string[]> {
  const slice = new TimeSlice();
  if (rules.rdf12) return dataUpdates('DELETE', quads, rules, slice);
  const form = await toRdf11(quads, slice);
  return [...(await dataUpdates('DELETE', form.quads, rules, slice)), ...statementRemovals(form)];
}

/** The requests that clear graphs and then insert quads. As far as it fits, a graph is refilled in the request that clears it. */
export async function replacements(
  graphs: readonly string[],
  quads: readonly Quad[],
  rules: UpdateRules,
): Promise<string[]> {
  const contents = new Map(graphs.map((graph): [string, Quad[]] => [graph, []]));
  const elsewhere: Quad[] = [];
  for (const quad of quads) (contents.get(quad.graph.value) ?? elsewhere).push(quad);
  const groups: { clears: string[]; quads: Quad[] }[] = [];
  for (const [graph, content] of contents) {
    let group = groups.at(-1);
    if (!group || group.clears.length + group.quads.length + content.length >= rules.batchQuads) {
      groups.push((group = { clears: [], quads: [] }));
    }
    group.clears.push(`CLEAR SILENT GRAPH ${termText(namedNode(graph))}`);
    for (const quad of content) group.quads.push(quad);
  }
  const requests: string[][] = [];
  const slice = new TimeSlice();
  for (const group of groups) {
    const inserts = await insertions(group.quads, rules, slice);
    requests.push([[...group.clears, ...inserts.slice(0, 1)].join(' ;\n')], inserts.slice(1));
  }
  return [...requests.flat(), ...(await insertions(elsewhere, rules, slice))];
}

async function dataUpdates(
  verb: 'INSERT' | 'DELETE',
  quads: readonly Quad[],
  { batchQuads }: UpdateRules,
  slice: TimeSlice,
): Promise<string[]> {
  const requests: string[] = [];
  for (let start = 0; start < quads.length; start += batchQuads) {
    requests.push(`${verb} DATA {\n${await graphBlocks(quads.slice(start, start + batchQuads), slice)}}`);
  }
  return requests;
}

async function graphBlocks(quads: readonly Quad[], slice: TimeSlice): Promise<string> {
  const blocks = new Map<string, string>();
  for (const quad of quads) {
    if (slice.isOver) await slice.next();
    if (hasBlankNode(quad)) {
      throw new UnsupportedError(
        `SPARQL Update cannot name a blank node again, so ${tripleText(quad)} could not be removed. Use an IRI.`,
      );
    }
    const graph = termText(quad.graph);
    blocks.set(graph, `${blocks.get(graph) ?? ''}${tripleText(quad)} .\n`);
  }
  return Array.from(blocks, ([graph, triples]) => (graph ? `GRAPH ${graph} {\n${triples}}\n` : triples)).join(
    '',
  );
}

function hasBlankNode(term: Term): boolean {
  if (term.termType === 'Quad') return [term.subject, term.object, term.graph].some(hasBlankNode);
  return term.termType === 'BlankNode';
}
