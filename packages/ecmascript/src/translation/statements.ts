import type * as Ast from 'acorn';
import { boundNames, lexicalNames, varNames } from './bindings.js';
import { iterated } from './expressions.js';
import type { Translator } from './translator.js';
import { OPERATIONS, RUNNING, SCOPE, SUPPORT } from './variables.js';

const SPEND = `if (--${SCOPE}.budget < 0) ${SUPPORT}.spent();`;

type Loop =
  Ast.ForStatement | Ast.ForInStatement | Ast.ForOfStatement | Ast.WhileStatement | Ast.DoWhileStatement;
type FunctionNode = Extract<Ast.AnyNode, { params: unknown }>;

/** Whether a declaration makes variables of the session rather than locals. */
function declaresData(translator: Translator, node: Ast.VariableDeclaration): boolean {
  return boundNames(node).some((name) => !translator.locals.has(name));
}

/** The code for a declaration, without a semicolon. One that declares the session's variables becomes assignments. */
export function declaration(translator: Translator, node: Ast.VariableDeclaration): string {
  const isData = declaresData(translator, node);
  const parts = node.declarations.map(({ id, init }) => {
    if (init) return translator.assign(id, 'declare', translator.code(init), init);
    const target = translator.target(id, 'declare');
    if (!isData) return target;
    return node.kind === 'var' ? '0' : `${target} = undefined`;
  });
  return isData ? `(${parts.join(', ')})` : `${node.kind} ${parts.join(', ')}`;
}

/** The code for a loop, each turn of which spends the budget. */
export function loop(translator: Translator, node: Loop): string {
  const each = 'left' in node ? node.left : undefined;
  const head = 'init' in node ? node.init : each;
  return translator.locals.within(lexicalNames(head ? [head] : []), () =>
    translator.splice(node, (child) => {
      if (child === node.body) return `{ ${SPEND} ${translator.code(child)} }`;
      if ('right' in node && child === node.right && translator.semantics.isExact) {
        if (node.type === 'ForOfStatement') return iterated(translator, child);
        return ` ${OPERATIONS}.enumerable((${translator.code(child)}))`;
      }
      if (child.type !== 'VariableDeclaration') {
        return child === each ? translator.target(child, 'create') : translator.code(child);
      }
      if (child !== each || !declaresData(translator, child)) return declaration(translator, child);
      return translator.target(child.declarations[0]!.id, 'declare');
    }),
  );
}

/** The code for a `try`, whose handlers do not run once the macrostep has gone past a limit. */
export function tryStatement(
  translator: Translator,
  { block, handler, finalizer }: Ast.TryStatement,
): string {
  let code = translator.code(block);
  if (handler) {
    const { param, body } = handler;
    const handling = translator.locals.within(param ? boundNames(param) : [], () => {
      const binding = param ? `(${translator.target(param, 'declare')})` : '';
      const check = (name: string): string =>
        `${SUPPORT}.caught(${name});` +
        (param && translator.semantics.isExact ? ` ${OPERATIONS}.seenError(${name});` : '');
      // A parameter that is a pattern could run code, or fail, before a check inside the block.
      if (param?.type !== 'Identifier') {
        const bind = param ? `let ${binding.slice(1, -1)} = $vtError;` : '';
        return `($vtError) { ${check('$vtError')} ${bind} ${translator.code(body)} }`;
      }
      return `${binding} { ${check(param.name)} ${translator.code(body)} }`;
    });
    code = `try ${code} catch ${handling}`;
  }
  if (!finalizer) return code;
  const cleanup = `if (${SCOPE}.budget >= 0) ${translator.code(finalizer)}`;
  return `try { ${code} } catch ($vtError) { throw ${SUPPORT}.caught($vtError); } finally { ${cleanup} }`;
}

/** The code for a class. One that extends a built-in must reach its twin. */
export function classCode(translator: Translator, node: Extract<Ast.AnyNode, Ast.Class>): string {
  return translator.locals.within(node.id ? [node.id.name] : [], () =>
    translator.splice(node, (child) => {
      const code = translator.code(child);
      if (child === node.id) return node.id.name;
      return child === node.superClass && translator.semantics.isExact
        ? ` ${OPERATIONS}.baseClass(${code})`
        : code;
    }),
  );
}

/** The code for a function, each call of which spends the budget and counts towards the depth limit. */
export function functionCode(translator: Translator, node: FunctionNode): string {
  if (node.async)
    throw new SyntaxError('Chart code cannot be async. Use <invoke> or <send> for work that waits');
  const isArrow = node.type === 'ArrowFunctionExpression';
  const names = [...node.params.flatMap(boundNames), ...(isArrow ? [] : ['arguments'])];
  if (node.type === 'FunctionExpression' && node.id) names.push(node.id.name);
  const { locals, semantics } = translator;
  const body = (): string => functionBody(translator, node.body);
  const part = (child: Ast.AnyNode): string => {
    if (child === node.id) return node.id.name;
    if (child !== node.body) return translator.target(child, 'parameter');
    // A suspended generator is not on the stack, so it has no depth to count.
    if (node.generator) return `{ ${SPEND}${semantics.exactBranch(body, 'else ')} ${body()} }`;
    return `{ ${SUPPORT}.enter(); try { ${semantics.exactBranch(body)}${body()} } finally { ${RUNNING}.depth--; } }`;
  };
  return semantics.forFunction(() => locals.within(names, () => translator.splice(node, part)));
}

function functionBody(translator: Translator, body: FunctionNode['body']): string {
  if (body.type !== 'BlockStatement') return `return (${translator.code(body)});`;
  return translator.locals.within([...varNames(body), ...lexicalNames(body.body)], () => {
    // The body now stands in a block, where a function could not share its name with a `var` or another function.
    const functions = body.body.filter((node) => node.type === 'FunctionDeclaration');
    const rest = body.body.filter((node) => node.type !== 'FunctionDeclaration');
    const hoisted = functions.map((node) => `var ${node.id.name} = ${translator.code(node)};`);
    return [...hoisted, ...rest.map((node) => translator.code(node))].join('\n');
  });
}
