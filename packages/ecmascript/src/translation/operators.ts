import type * as Ast from 'acorn';
import { isPinned } from '../environment/pinned.js';
import { isEvent, refusedMember, staticName } from './members.js';
import { unwrapped } from './parse.js';
import type { Translator } from './translator.js';
import { RUNNING, SCOPE, SUPPORT } from './variables.js';

/*
 * The forms that operators and properties had under rules 1. Charts stored V8's errors, which quote this code, so not
 * even its spelling may change.
 */

const PRIMITIVE = /^(?:Literal|Template(?:Literal|Element)|(?:Binary|Unary|Update)Expression)$/;

/** The code for something that `+` or a template may turn into text. */
export function operand(translator: Translator, node: Ast.AnyNode): string {
  const code = translator.code(node);
  // The space keeps the call apart from a keyword, as in `return[a]+b`.
  return PRIMITIVE.test(unwrapped(node).type) ? code : ` ${SUPPORT}.textual((${code}))`;
}

/** The code for an assignment. */
export function assignment(translator: Translator, node: Ast.AssignmentExpression): string {
  const { left, operator, right } = node;
  const target = translator.target(left, operator === '=' ? 'create' : 'existing');
  if (operator !== '+=') return `${target} ${operator} ${translator.code(right)}`;
  if (left.type !== 'Identifier') return `${target} += ${operand(translator, right)}`;
  return `${target} = ${operand(translator, left)} + (${operand(translator, right)})`;
}

/** The code that reads a property. A computed key is checked for pinned names only where it is called. */
export function memberRead(translator: Translator, node: Ast.MemberExpression, isCalled: boolean): string {
  const { object, property } = node;
  const objectCode = isEvent(translator, object) ? `${SCOPE}.event` : translator.code(object);
  const name = staticName(node);
  if (object.type === 'Super' || (name === undefined ? !isCalled : !isPinned(name))) {
    return objectCode + accessor(translator, node, node.optional);
  }
  const key = node.computed ? translator.code(property) : JSON.stringify(name);
  const link = isInOptionalChain(node) ? '?.' : '';
  const read = node.computed ? `${link}[${RUNNING}.key]` : `${link || '.'}${name}`;
  return `(${SUPPORT}.pinned(${objectCode}, (${key})))${read}`;
}

/** The code for a property that is assigned or deleted. */
export function memberTarget(translator: Translator, node: Ast.MemberExpression): string {
  const refused = refusedMember(translator, node);
  if (refused) return refused;
  const object = translator.code(node.object);
  const checked = node.object.type === 'Super' ? object : `(${SUPPORT}.writable(${object}))`;
  return checked + accessor(translator, node, isInOptionalChain(node));
}

function accessor(translator: Translator, node: Ast.MemberExpression, isOptional: boolean): string {
  if (node.computed) return `${isOptional ? '?.' : ''}[${translator.code(node.property)}]`;
  // The space keeps the dot from joining a number, as in `1 .toFixed()`.
  return `${isOptional ? '?.' : ' .'}${staticName(node)}`;
}

/** Wrapping the object of `a?.b.c` in a call ends the chain there, so the link after it must be optional too. */
function isInOptionalChain(node: Ast.AnyNode): boolean {
  if (node.type === 'MemberExpression') return node.optional || isInOptionalChain(node.object);
  return node.type === 'CallExpression' && (node.optional || isInOptionalChain(node.callee));
}
