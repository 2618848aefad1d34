import type { AnyNode } from 'acorn';
import { boundNames, lexicalNames, varNames } from '../translation/bindings.js';
import { childrenOf, unwrapped } from '../translation/parse.js';

/** Finds the names in a piece of code that none of its own functions or blocks declares. */
export class FreeNameFinder {
  /** Those that must exist when the code runs. */
  readonly needs: Set<string> = new Set();
  /** Those that it declares at its top level, creates by assignment, or tests with `typeof`. */
  readonly provides: Set<string> = new Set();
  readonly #scopes: Set<string>[] = [];

  /** Visits code that is evaluated. */
  visit(node: AnyNode): void {
    const names = namesScopedTo(node);
    if (names) this.#scopes.push(new Set(names));
    this.#visitParts(node);
    if (names) this.#scopes.pop();
  }

  /** Visits what is assigned to, and adds its free names to `found`. */
  visitTarget(node: AnyNode, found: Set<string>): void {
    switch (node.type) {
      case 'Identifier':
        return this.#note(node.name, found);
      case 'MemberExpression':
        return this.visit(node);
      case 'AssignmentPattern':
        this.visit(node.right);
        return this.visitTarget(node.left, found);
      case 'Property':
        if (node.computed) this.visit(node.key);
        return this.visitTarget(node.value, found);
      default:
        for (const child of childrenOf(node)) this.visitTarget(child, found);
    }
  }

  #visitParts(node: AnyNode): void {
    if (node.type === 'Identifier') return this.#note(node.name, this.needs);
    if (node.type === 'MetaProperty') return;
    const created = createdBy(node);
    const label = labelOf(node);
    for (const child of childrenOf(node)) {
      if (child === created) this.visitTarget(child, this.provides);
      else if (child !== label) this.visit(child);
    }
  }

  #note(name: string, found: Set<string>): void {
    if (!this.#scopes.some((scope) => scope.has(name))) found.add(name);
  }
}

/** The names that are local to a node, if it has any of its own. */
function namesScopedTo(node: AnyNode): string[] | undefined {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return [
        ...(node.type === 'FunctionExpression' && node.id ? [node.id.name] : []),
        ...(node.type === 'ArrowFunctionExpression' ? [] : ['arguments']),
        ...node.params.flatMap(boundNames),
        ...varNames(node.body),
      ];
    case 'ClassExpression':
      return node.id ? [node.id.name] : undefined;
    case 'BlockStatement':
      return lexicalNames(node.body);
    case 'StaticBlock':
      return [...lexicalNames(node.body), ...varNames(node)];
    case 'SwitchStatement':
      return lexicalNames(node.cases.flatMap(({ consequent }) => consequent));
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
      return lexicalNames(childrenOf(node));
    case 'CatchClause':
      return node.param ? boundNames(node.param) : undefined;
    default:
      return undefined;
  }
}

/** The child whose names need not exist before the node runs. */
function createdBy(node: AnyNode): AnyNode | null | undefined {
  switch (node.type) {
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
      return node.id;
    case 'AssignmentExpression':
      return node.operator === '=' ? node.left : undefined;
    case 'ForInStatement':
    case 'ForOfStatement':
      return node.left.type === 'VariableDeclaration' ? undefined : node.left;
    case 'UnaryExpression':
      return node.operator === 'typeof' && unwrapped(node.argument).type === 'Identifier'
        ? node.argument
        : undefined;
    default:
      return undefined;
  }
}

/** The child that looks like a variable, but names a property or a statement. */
function labelOf(node: AnyNode): AnyNode | null | undefined {
  if ('label' in node) return node.label;
  if (node.type === 'MemberExpression') return node.computed ? undefined : node.property;
  return 'computed' in node && !node.computed && node.key !== node.value ? node.key : undefined;
}
