import type { Quad, Term } from '@rdfjs/types';
import { namedNode } from '@vertep/rdf';
import { termText, tripleText } from '@vertep/sparql';
import { UnsupportedError, type GraphCapabilities } from '@vertep/store';
import { statementRemovals, toRdf11 } from './rdf11.js';

/** What a store can take in one request. */
export interface UpdateRules extends GraphCapabilities {
  batchQuads: number;
}

/** The SPARQL Update requests that insert quads. */
export async function insertions(quads: readonly Quad[], rules: UpdateRules): Promise<string[]> {
  if (rules.rdf12) return dataUpdates('INSERT', quads, rules);
  const form = await toRdf11(quads);
  return dataUpdates('INSERT', [...form.statements.flat(), ...form.quads], rules);
}

/** The requests that remove quads. */
export async function removals(quads: readonly Quad[], rules: UpdateRules): Promise<string[]> {
  if (rules.rdf12) return dataUpdates('DELETE', quads, rules);
  const form = await toRdf11(quads);
  return [...dataUpdates('DELETE', form.quads, rules), ...statementRemovals(form)];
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
  for (const group of groups) {
    const inserts = await insertions(group.quads, rules);
    requests.push([[...group.clears, ...inserts.slice(0, 1)].join(' ;\n')], inserts.slice(1));
  }
  return [...requests.flat(), ...(await insertions(elsewhere, rules))];
}

function dataUpdates(
  verb: 'INSERT' | 'DELETE',
  quads: readonly Quad[],
  { batchQuads }: UpdateRules,
): string[] {
  const requests: string[] = [];
  for (let start = 0; start < quads.length; start += batchQuads) {
    requests.push(`${verb} DATA {\n${graphBlocks(quads.slice(start, start + batchQuads))}}`);
  }
  return requests;
}

function graphBlocks(quads: readonly Quad[]): string {
  const blocks = new Map<string, string>();
  for (const quad of quads) {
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
