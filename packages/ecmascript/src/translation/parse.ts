import {
  type AnyNode,
  type Expression,
  type Options,
  type Pattern,
  type Program,
  parse,
  parseExpressionAt,
} from 'acorn';

const OPTIONS: Options = { ecmaVersion: 2023, preserveParens: true, allowHashBang: false };

/** Parses a script. Like its siblings, it throws a `SyntaxError`. */
export function parseScript(source: string): Program {
  return parse(source, OPTIONS);
}

/** Parses one expression, which may end in a semicolon. */
export function parseExpression(source: string): Expression {
  const expression = parseExpressionAt(source, 0, OPTIONS);
  const rest = source.slice(expression.end);
  if (rest && !isBlank(rest))
    throw new SyntaxError(`Unexpected text after the expression: ${rest.trim().slice(0, 40)}`);
  return expression;
}

/** Parses whatever may stand on the left of `=`. */
export function parseLocation(source: string): Pattern {
  const node = parseExpression(`${source}\n=0`);
  if (node.type === 'AssignmentExpression' && node.right.start > source.length) return node.left;
  throw new SyntaxError('A location must be a variable or a property');
}

/** Whether a variable may have this name. */
export function isVariableName(name: string): boolean {
  const node = unlessInvalid(() => parseExpression(name));
  return node?.type === 'Identifier' && node.name === name;
}

/** Whether source holds only spaces, comments and semicolons. */
function isBlank(source: string): boolean {
  return (
    unlessInvalid(() => parseScript(source))?.body.every(({ type }) => type === 'EmptyStatement') ?? false
  );
}

function unlessInvalid<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** The nodes directly under a node, in source order. */
export function childrenOf(node: AnyNode): AnyNode[] {
  return Object.values(node)
    .flat()
    .filter((value): value is AnyNode => typeof (value as AnyNode | null | undefined)?.type === 'string')
    .sort((left, right) => left.start - right.start);
}

/** A node without the parentheses around it. */
export function unwrapped(node: AnyNode): AnyNode {
  return node.type === 'ParenthesizedExpression' ? unwrapped(node.expression) : node;
}
