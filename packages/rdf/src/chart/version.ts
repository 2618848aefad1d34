import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Chart, VT_NAMESPACE, checkIsChart } from '@vertep/core';
import { termToNQuads } from '../n-quads.js';
import { RDF_TYPE } from '../vocabulary.js';
import { describeChart } from './describe.js';
import { withoutLayout } from './layout.js';

/** Stands for the version in the text that is hashed, which cannot contain its own hash. */
const PLACEHOLDER = 'urn:vertep:chart';
const LINES_PER_CHUNK = 1024;

/**
 * The content address of a chart, `urn:vertep:chart:sha256:<hex>`: the hash of its canonical N-Quads. It
 * covers document order, and ignores the file format, line ends and the indentation of code.
 */
export function chartVersion(chart: Chart): string {
  checkIsChart('chartVersion', chart);
  const lines = canonicalLines(chart);
  const hash = sha256.create();
  const encoder = new TextEncoder();
  for (let start = 0; start < lines.length; start += LINES_PER_CHUNK) {
    hash.update(encoder.encode(lines.slice(start, start + LINES_PER_CHUNK).join('')));
  }
  return `urn:vertep:chart:sha256:${bytesToHex(hash.digest())}`;
}

/** The graph has no blank nodes, so its canonical form (RDFC-1.0) is its statements in code point order. */
function canonicalLines(chart: Chart): string[] {
  const nodes = describeChart(chart, PLACEHOLDER, withoutLayout).map((description) => ({
    description,
    subject: `<${description.subject.value}>`,
  }));
  // Subjects are ASCII, so `<` orders them. Sorting by subject first spares comparing long, equal prefixes.
  nodes.sort((a, b) => (a.subject < b.subject ? -1 : 1));
  return nodes.flatMap(({ subject, description: { className, properties } }) =>
    properties
      // A history state is shallow whether or not it says so.
      .filter(([predicate, { value }]) => predicate !== 'depth' || value !== 'shallow')
      .map(([predicate, object]) => `<${VT_NAMESPACE}${predicate}> ${termToNQuads(object)}`)
      .concat(`<${RDF_TYPE.value}> <${VT_NAMESPACE}${className}>`)
      .sort(byCodePoint)
      .map((rest) => `${subject} ${rest} .\n`),
  );
}

function byCodePoint(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}
