import type * as Ast from 'acorn';
import { unwrapped } from './parse.js';
import type { Translator } from './translator.js';
import { isSystemVariable, refusedTarget } from './variables.js';

/** The name of a property, unless code must run to find it. */
export function staticName({ computed, property }: Ast.MemberExpression): string | undefined {
  if (property.type === 'PrivateIdentifier') return `#${property.name}`;
  if (!computed && property.type === 'Identifier') return property.name;
  return property.type === 'Literal' ? String(property.value) : undefined;
}

/** Whether a node is `_event`. Reading a property of it needs no copy of the whole. */
export function isEvent(translator: Translator, node: Ast.AnyNode): boolean {
  return node.type === 'Identifier' && node.name === '_event' && translator.isFree(node);
}

/** A target that throws, if the property is a part of a system variable. */
export function refusedMember(translator: Translator, node: Ast.MemberExpression): string | undefined {
  let root: Ast.AnyNode = node;
  while (root.type === 'MemberExpression') root = unwrapped(root.object);
  const isSystem = root.type === 'Identifier' && isSystemVariable(root.name) && translator.isFree(root);
  return isSystem ? refusedTarget((root as Ast.Identifier).name) : undefined;
}
