import type { Term } from '@rdfjs/types';
import { labelled, termKey } from '@vertep/rdf';
import { canBeEmpty, existencePatterns, predicatesOf, type Operation } from '../query/algebra.js';
import { allowedFor, both, either, isExact, termSet, UNRESTRICTED, type Candidates } from './candidates.js';
import { conjunctsOf, graphsOf, takeCheapest, type Scope } from './join-order.js';
import type { QuadCollector } from './quad-collector.js';
import { MAX_LOOKUPS, PLACES } from './quad-reader.js';

type OperationOf<Type> = Operation & { type: Type };

/** A variable that no query can spell. */
const OUTER_GRAPH = labelled('Variable', 'outer graph');

/** Where an operation is gathered, and what is known of the solutions that matter. */
interface Context {
  collector: QuadCollector;
  scope: Scope;
  known: Candidates;
}

/**
 * Collects enough quads for the query to have the same answer on them as on the whole source.
 *
 * Each step keeps one promise: among the solutions that agree with `known`, its operation has the same
 * ones on the collected quads as on all. It returns the values that those solutions give to the variables
 * that they always bind, which narrow what is fetched next. Extra quads never break the promise.
 */
export async function gatherQuads(query: Operation, collector: QuadCollector): Promise<void> {
  await gather(query, { collector, scope: {}, known: UNRESTRICTED });
}

async function gather(operation: Operation, context: Context): Promise<Candidates> {
  switch (operation.type) {
    case 'bgp':
    case 'join':
    case 'graph':
      return gatherJoin(operation, context);
    case 'pattern':
      return gatherPattern(operation, context);
    case 'path':
      return gatherPath(operation, context);
    case 'union':
      return gatherUnion(operation.input, context);
    case 'leftjoin':
    case 'minus':
      return gatherDependent(operation.input[0], [operation.input[1]], operation.expression, context);
    case 'filter':
    case 'extend':
      return gatherDependent(operation.input, [], operation.expression, context);
    case 'orderby':
      return gatherDependent(operation.input, [], operation.expressions, context);
    case 'values':
    case 'nop':
      return gatherConstants(operation, context);
    case 'from':
      return gather(operation.input, { ...context, scope: { from: termSet(operation.default) } });
    case 'describe':
      return gatherDescription(operation, context);
    default:
      return gatherSubquery(operation.input, operation.type === 'group' && operation.aggregates, context);
  }
}

/** A subquery's limits and aggregates depend on all its solutions, so nothing outside it narrows it. */
async function gatherSubquery(input: Operation, aggregates: unknown, context: Context): Promise<Candidates> {
  // Its variables are its own, even one that is spelt like that of the GRAPH block around it.
  const scope = context.scope.name?.termType === 'Variable' ? { name: OUTER_GRAPH } : context.scope;
  await gatherDependent(input, [], aggregates, { ...context, scope, known: UNRESTRICTED });
  return UNRESTRICTED;
}

async function gatherJoin(operation: Operation, context: Context): Promise<Candidates> {
  const conjuncts = conjunctsOf(operation, context.scope);
  let found = UNRESTRICTED;
  while (conjuncts.length > 0) {
    const known = both(context.known, found);
    const { operation: next, scope } = takeCheapest(conjuncts, known);
    found = both(found, await gather(next, { ...context, scope, known }));
  }
  return found;
}

async function gatherUnion(branches: readonly Operation[], context: Context): Promise<Candidates> {
  const found: Candidates[] = [];
  for (const branch of branches) found.push(await gather(branch, context));
  return found.reduce(either);
}

/**
 * OPTIONAL, MINUS and EXISTS are narrowed only by what their own left side binds. A match that disagrees
 * with something further out still changes the left side's solutions.
 */
async function gatherDependent(
  left: Operation,
  right: readonly Operation[],
  expression: unknown,
  context: Context,
): Promise<Candidates> {
  const known = await gather(left, context);
  for (const operation of [...right, ...existencePatterns(expression)]) {
    await gather(operation, { ...context, known });
  }
  return known;
}

async function gatherPattern(
  { subject, predicate, object }: OperationOf<'pattern'>,
  { collector, scope, known }: Context,
): Promise<Candidates> {
  const terms = { subject, predicate, object, graph: scope.name };
  const variables = PLACES.flatMap((place) => {
    const term = terms[place];
    return term?.termType === 'Variable' ? [{ place, name: term.value }] : [];
  });
  const found = new Map(variables.map(({ name }) => [name, new Map<string, Term>()]));
  const selection = {
    subject: allowedFor(subject, known),
    predicate: allowedFor(predicate, known),
    object: allowedFor(object, known),
    graph: graphsOf(scope, known),
  };
  collector.warnings.checkWanted(predicate, object);
  await collector.keepAll(selection, (quad) => {
    for (const { place, name } of variables) {
      if (isExact(quad[place])) found.get(name)?.set(termKey(quad[place]), quad[place]);
      else found.delete(name);
    }
  });
  return found;
}

async function gatherPath(path: OperationOf<'path'>, context: Context): Promise<Candidates> {
  const graph = graphsOf(context.scope, context.known);
  for (const predicate of predicatesOf(path.predicate)) {
    await context.collector.keepAll({ predicate: termSet([predicate]), graph });
  }
  if (canBeEmpty(path.predicate)) await gatherNodes(path, context);
  return UNRESTRICTED;
}

/** An empty path matches a term only if it is the subject or object of some quad, whatever the predicate. */
async function gatherNodes(path: OperationOf<'path'>, { collector, scope, known }: Context): Promise<void> {
  const graph = graphsOf(scope, known);
  const ends = allowedFor(path.subject, known) ?? allowedFor(path.object, known);
  if (!ends || ends.size > MAX_LOOKUPS || scope.name?.termType === 'Variable') {
    return collector.keepAll({ graph });
  }
  for (const end of ends.values()) {
    const node = termSet([end]);
    if (!(await collector.keepOne({ subject: node, graph })))
      await collector.keepOne({ object: node, graph });
  }
}

/** Inside GRAPH, a block without patterns has its solutions once for each graph that exists. */
async function gatherConstants(
  operation: OperationOf<'values' | 'nop'>,
  { collector, scope, known }: Context,
): Promise<Candidates> {
  if (scope.name) await collector.keepOnePerGraph(graphsOf(scope, known));
  if (operation.type !== 'values') return UNRESTRICTED;
  return new Map(
    operation.variables.flatMap(({ value: name }) => {
      const terms = termSet(operation.bindings.map((row) => row[name]));
      return terms ? [[name, terms] as const] : [];
    }),
  );
}

/** A description is a node's quads, and those of the blank nodes that they lead to. */
async function gatherDescription(query: OperationOf<'describe'>, context: Context): Promise<Candidates> {
  const found = await gather(query.input, context);
  const graph = context.scope.from;
  const pending = query.terms.map((term) => allowedFor(term, found));
  const seen = new Set<string>();
  for (const subject of pending) {
    await context.collector.keepAll({ subject, graph }, ({ object }) => {
      if (!subject || object.termType !== 'BlankNode' || seen.has(object.value)) return;
      seen.add(object.value);
      pending.push(termSet([object]));
    });
  }
  return UNRESTRICTED;
}
