import { QueryError } from './errors.js';
import type { Operation } from './algebra.js';
import { tooDeep } from './depth.js';
import { syntaxError } from './syntax-error.js';

/** Reads SPARQL text. */
export interface QueryParser {
  /** The syntax tree, with the place of each node in the text. */
  syntaxTree(sparql: string): object;
  /** @param written The text before its parameters were bound, to which the place of an error refers. */
  algebra(sparql: string, written: string): Operation;
}

let loading: Promise<QueryParser> | undefined;

/** The parser, which is large and slow to build, so it loads on first use. */
export function queryParser(): Promise<QueryParser> {
  return (loading ??= load());
}

async function load(): Promise<QueryParser> {
  const [{ Parser }, { toAlgebra }, { AstFactory }] = await Promise.all([
    import('@traqula/parser-sparql-1-2'),
    import('@traqula/algebra-sparql-1-2'),
    import('@traqula/rules-sparql-1-2'),
  ]);
  const parser = new Parser({
    lexerConfig: { positionTracking: 'full' },
    defaultContext: { astFactory: new AstFactory() },
  });
  const syntaxTree = (sparql: string) => {
    const tree = reportSyntax(sparql, () => parser.parse(sparql));
    if (tree.type === 'query') return tree;
    throw new QueryError(
      'query-unsupported',
      'Only SELECT, ASK, CONSTRUCT and DESCRIBE are answered, not updates. To change an actor, send it a message.',
    );
  };
  return {
    syntaxTree,
    algebra(sparql, written) {
      const tree = syntaxTree(sparql);
      return reportSyntax(written, () => toAlgebra(tree, { blankToVariable: true })) as Operation;
    },
  };
}

function reportSyntax<Result>(sparql: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    // The parser ran out of stack.
    if (cause instanceof RangeError && cause.message.includes('stack')) throw tooDeep();
    throw syntaxError(sparql, cause);
  }
}
