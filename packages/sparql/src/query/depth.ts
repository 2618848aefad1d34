import { QueryError } from './errors.js';

// Oxigraph recurses over a query. If it overflows its stack, the engine stays broken for the whole process,
// so a query that could make it do so is refused first.
const MAX_DEPTH = 128;
const MAX_BRACKETS = 48;

/** Strings, IRIs, comments and escapes, whose brackets do not count, or else one bracket. */
const TOKEN =
  /"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|<[^<>"{}|^`\s]*>|#[^\r\n]*|\\.|<<|>>|[()[\]{}]/gs;

/** The engine makes a chain of these lists, so each item is a level. */
const CHAINS = new Set<unknown>(['bgp', 'join', 'union', 'alt', 'seq']);

/** Refuses brackets that nest too deeply. The algebra does not show those that change nothing. */
export function checkBrackets(sparql: string): void {
  let depth = 0;
  for (const [token] of sparql.matchAll(TOKEN)) {
    if (['(', '[', '{', '<<'].includes(token) && ++depth > MAX_BRACKETS) throw tooDeep();
    if ([')', ']', '}', '>>'].includes(token)) depth--;
  }
}

/** Refuses algebra that nests, or chains, too many operations. */
export function checkDepth(node: unknown, depth = 0): void {
  if (typeof node !== 'object' || node === null || 'termType' in node) return;
  const { type, input, patterns } = node as { type?: string; input?: unknown[]; patterns?: unknown[] };
  const levels = CHAINS.has(type) ? (input ?? patterns ?? []).length : Array.isArray(node) ? 0 : 1;
  if (depth + levels > MAX_DEPTH) throw tooDeep();
  for (const child of Object.values(node)) checkDepth(child, depth + levels);
}

/** The refusal of a query that is too deep. */
export function tooDeep(): QueryError {
  return new QueryError(
    'query-too-large',
    `The query is past what the parser can take: ${MAX_BRACKETS} nested brackets, ${MAX_DEPTH} nested or chained ` +
      `patterns and operators, or a string of megabytes. Put lists in VALUES or IN, or split the query.`,
  );
}
