import type { BaseQuad, NamedNode, Term, Variable } from '@rdfjs/types';

/** The parts of the SPARQL algebra that decide which quads a query can see. */
export type Operation =
  | { type: 'bgp'; patterns: BaseQuad[] }
  | ({ type: 'pattern' } & Pick<BaseQuad, 'subject' | 'predicate' | 'object'>)
  | { type: 'path'; subject: Term; predicate: Path; object: Term }
  | { type: 'join' | 'union'; input: Operation[] }
  | { type: 'leftjoin' | 'minus'; input: [Operation, Operation]; expression?: unknown }
  | { type: 'filter' | 'extend'; input: Operation; expression: unknown }
  | { type: 'graph'; name: Variable | NamedNode; input: Operation }
  | { type: 'values'; variables: Variable[]; bindings: Record<string, Term | undefined>[] }
  | { type: 'orderby' | 'group'; input: Operation; expressions?: unknown; aggregates?: unknown }
  | { type: 'project' | 'distinct' | 'reduced' | 'slice' | 'ask' | 'construct'; input: Operation }
  | { type: 'describe'; input: Operation; terms: Term[] }
  | { type: 'from'; input: Operation; default: NamedNode[] }
  | { type: 'nop' };

/** A property path. `nps` is a negated set of predicates. */
export type Path =
  | { type: 'link'; iri: NamedNode }
  | { type: 'nps' }
  | { type: 'alt' | 'seq'; input: Path[] }
  | { type: 'inv' | 'OneOrMorePath' | 'ZeroOrMorePath' | 'ZeroOrOnePath'; path: Path };

/** The predicates that a path can follow. Undefined among them stands for any. */
export function predicatesOf(path: Path): (NamedNode | undefined)[] {
  if (path.type === 'link') return [path.iri];
  if (path.type === 'nps') return [undefined];
  return 'input' in path ? path.input.flatMap(predicatesOf) : predicatesOf(path.path);
}

/** Whether a path can join a node to itself without following any quad. */
export function canBeEmpty(path: Path): boolean {
  switch (path.type) {
    case 'link':
    case 'nps':
      return false;
    case 'alt':
      return path.input.some(canBeEmpty);
    case 'seq':
      return path.input.every(canBeEmpty);
    case 'inv':
    case 'OneOrMorePath':
      return canBeEmpty(path.path);
    default:
      return true;
  }
}

/** The patterns under EXISTS and NOT EXISTS in an expression, or in a list of them. */
export function* existencePatterns(expression: unknown): Iterable<Operation> {
  if (typeof expression !== 'object' || expression === null || 'termType' in expression) return;
  if ('subType' in expression && expression.subType === 'existence' && 'input' in expression) {
    yield expression.input as Operation;
    return;
  }
  for (const part of Object.values(expression)) yield* existencePatterns(part);
}
