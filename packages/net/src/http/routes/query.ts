import { VertepError } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import type { QuadSource } from '@vertep/sparql';
import { UnsupportedError } from '@vertep/store';
import * as v from 'valibot';
import { type Route, route } from '../route.js';
import { about, millisecondsOf, moment } from '../schemas.js';

const LONGEST_QUERY_CHARACTERS = 100_000;

/** What some kinds of storage have beyond the `Storage` interface. */
interface Views {
  quads?: QuadSource;
  viewAsOfTime?: (timeMs: number) => { quads: QuadSource };
}

/** The quads of a node's storage, as far as it offers them. */
export function viewsOf(node: Node): Views {
  return node.storage as Views;
}

function sourceOf(node: Node, asOfMs: number | undefined): QuadSource {
  const views = viewsOf(node);
  const source = asOfMs === undefined ? views.quads : views.viewAsOfTime?.(asOfMs).quads;
  if (source) return source;
  throw new UnsupportedError(
    views.quads
      ? 'This storage does not keep past graphs. asOf needs tiramemsu.'
      : 'This storage keeps its graphs in another store, where no time limit can be held. Query that store.',
  );
}

const term = about('An RDF/JS term.', v.object({ termType: v.string(), value: v.string() }));

/** The SPARQL route. It is a POST for the length of its input, and only reads. */
export const queryRoute: Route = route({
  operation: 'query',
  method: 'POST',
  path: '/v1/query',
  action: 'read',
  summary: 'Answers a SELECT, ASK, CONSTRUCT or DESCRIBE, within the time limit.',
  input: v.strictObject({
    query: v.pipe(v.string(), v.maxLength(LONGEST_QUERY_CHARACTERS)),
    parameters: v.optional(
      about(
        'Values for variables, by name. They are bound as literals, never spliced as text.',
        v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
      ),
    ),
    asOf: v.optional(moment),
  }),
  output: v.object({
    form: v.picklist(['select', 'ask', 'construct']),
    variables: v.array(v.string()),
    rows: v.array(v.record(v.string(), term)),
    boolean: v.optional(v.boolean()),
    warnings: v.optional(v.array(v.string())),
    quads: v.optional(v.array(v.object({ subject: term, predicate: term, object: term }))),
  }),
  async answer({ query, parameters, asOf }, { node, settings, queries }, { signal }) {
    const source = sourceOf(node, millisecondsOf(asOf));
    const options = { parameters, maxQuads: settings.maxQuads, signal };
    const json = await queries.answerAsJson(source, query, options).catch((error: unknown) => {
      throw signal.aborted ? new VertepError('closed', 'The query was given up with its connection.') : error;
    });
    return new Response(json, { headers: { 'content-type': 'application/json' } });
  },
});
