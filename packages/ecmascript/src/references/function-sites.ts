import { type ChartCode, NEWEST_RULES, type Scope } from '@vertep/core';
import type * as Ast from 'acorn';
import { childrenOf, parseScript } from '../translation/parse.js';
import { isDefinition } from '../translation/script.js';

/** Compiles pieces of one chart. */
export type Compiler = Pick<ChartCode, 'expression' | 'script'>;

/**
 * A maker for each function that is written in a script, by where its text starts. It compiles that text alone, so
 * what it makes has the same code as the original only if the original captures no local name. One that another
 * function makes has shorter code under the newer rules, so it has a second maker, marked `+`.
 */
export function functionSites(source: string, compiler: Compiler): Map<string, () => unknown> {
  const sites = new Map<string, () => unknown>();
  const visit = (node: Ast.AnyNode, parent: Ast.AnyNode, isInner: boolean): void => {
    const text = source.slice(node.start, node.end);
    const evaluated = (code: string) => (): unknown => {
      const value = compiler.expression(code)(emptyScope());
      return isMethod(node) ? onlyMemberOf(value as object) : value;
    };
    if (canStandAlone(node, parent)) {
      const code = isMethod(node) ? `({${text}})` : `(${text})`;
      const isDeclared = node.type.endsWith('Declaration');
      sites.set(`${node.start}`, isDeclared ? () => declared(compiler, text) : evaluated(code));
      if (isInner && !(isDeclared && reassignsItself(node)))
        sites.set(`${node.start}+`, evaluated(`(() => ${code})()`));
    }
    for (const child of childrenOf(node)) visit(child, node, isInner || node.type.includes('Function'));
  };
  const program = parseScript(source);
  visit(program, program, false);
  return sites;
}

function canStandAlone(node: Ast.AnyNode, parent: Ast.AnyNode): boolean {
  if (isMethod(node)) return !node.computed && !contains(node, ({ type }) => type === 'Super');
  if (!isDefinition(node) || parent.type === 'MethodDefinition' || isMethod(parent)) return false;
  return node.type !== 'ArrowFunctionExpression' || !contains(node, ({ type }) => type === 'ThisExpression');
}

/** Whether a declared function assigns to its own name, which is a variable of the function around it. */
function reassignsItself(node: Ast.AnyNode): boolean {
  const { name } = (node as Ast.FunctionDeclaration).id;
  return contains(
    node,
    (part) =>
      part.type === 'AssignmentExpression' && part.left.type === 'Identifier' && part.left.name === name,
  );
}

function isMethod(node: Ast.AnyNode): node is Ast.Property & { value: Ast.FunctionExpression } {
  return node.type === 'Property' && (node.method || node.kind !== 'init');
}

function contains(node: Ast.AnyNode, matches: (part: Ast.AnyNode) => boolean): boolean {
  return matches(node) || childrenOf(node).some((child) => contains(child, matches));
}

function declared(compiler: Compiler, text: string): unknown {
  const scope = emptyScope();
  compiler.script(text)(scope);
  return onlyMemberOf(scope.data);
}

function onlyMemberOf(owner: object): unknown {
  const [property] = Object.values(Object.getOwnPropertyDescriptors(owner));
  return Object.values(property!).find((part) => typeof part === 'function');
}

/** Making a function runs none of its code, so it needs no session. */
function emptyScope(): Scope {
  return { data: Object.create(null) as Scope['data'], rules: NEWEST_RULES, budget: Infinity } as Scope;
}
