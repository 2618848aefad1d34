import type { AnyNode } from 'acorn';
import { childrenOf } from './parse.js';

/** The names that a pattern binds. */
export function boundNames(node: AnyNode): string[] {
  switch (node.type) {
    case 'Identifier':
      return [node.name];
    case 'AssignmentPattern':
      return boundNames(node.left);
    case 'Property':
      return boundNames(node.value);
    case 'VariableDeclarator':
      return boundNames(node.id);
    default:
      return childrenOf(node).flatMap(boundNames);
  }
}

/** The names that `var` declares under a node, not looking into functions and classes. */
export function varNames(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') return node.kind === 'var' ? boundNames(node) : [];
  if (/Function|Class|Expression/.test(node.type)) return [];
  return childrenOf(node).flatMap(varNames);
}

/** The names that these statements declare for their own block. */
export function lexicalNames(statements: readonly AnyNode[]): string[] {
  return statements.flatMap((node) => {
    if (node.type === 'VariableDeclaration') return node.kind === 'var' ? [] : boundNames(node);
    return (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id
      ? [node.id.name]
      : [];
  });
}

/** The local names at the point being translated. Every other name is free. */
export class Locals {
  private readonly blocks: Set<string>[] = [];

  has(name: string): boolean {
    return this.blocks.some((block) => block.has(name));
  }

  /** Translates with more names in scope. */
  within(names: readonly string[], translate: () => string): string {
    this.blocks.push(new Set(names));
    const code = translate();
    this.blocks.pop();
    return code;
  }
}
