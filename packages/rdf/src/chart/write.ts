import type { Literal, NamedNode, Quad } from '@rdfjs/types';
import { type Chart, VT_NAMESPACE, checkIsChart } from '@vertep/core';
import { termToNQuads } from '../n-quads.js';
import { quad } from '../quad.js';
import { namedNode, xsd } from '../terms.js';
import { RDF_TYPE, vt } from '../vocabulary.js';
import { describeChart } from './describe.js';
import { chartVersion } from './version.js';

const BARE_IN_TURTLE = new Set([xsd('integer').value, xsd('boolean').value]);

/** A chart as statements in the graph that its version names. Pass the version if you already have it. */
export function chartToQuads(chart: Chart, version: string = chartVersion(chart)): Quad[] {
  const graph = namedNode(version);
  return describeChart(chart, version).flatMap(({ subject, className, properties }) => [
    quad(subject, RDF_TYPE, vt(className), graph),
    ...properties.map(([predicate, object]) => quad(subject, vt(predicate), object, graph)),
  ]);
}

/** A chart as Turtle, in document order, with its version as the base IRI. */
export function writeTurtle(chart: Chart): string {
  checkIsChart('writeTurtle', chart);
  // An empty base gives the IRIs relative to the version.
  const nodes = describeChart(chart, '').map(({ subject, className, properties }) => {
    const lines = properties.map(([predicate, object]) => ` ;\n  vt:${predicate} ${turtleTerm(object)}`);
    return `${turtleTerm(subject)} a vt:${className}${lines.join('')} .\n`;
  });
  return [`@base <${chartVersion(chart)}> .\n@prefix vt: <${VT_NAMESPACE}> .\n`, ...nodes].join('\n');
}

function turtleTerm(term: NamedNode | Literal): string {
  return term.termType === 'Literal' && BARE_IN_TURTLE.has(term.datatype.value)
    ? term.value
    : termToNQuads(term);
}
