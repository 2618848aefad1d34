import type * as Ast from 'acorn';
import { isGuarded } from '../operations/properties.js';
import { Chain, accessorOf, keyOf } from './chains.js';
import { refusedMember } from './members.js';
import { unwrapped } from './parse.js';
import type { Translator, WriteMode } from './translator.js';
import { HELD, OPERATIONS } from './variables.js';

/* Exact code for writes. Each one is fed to the digest. */

/** Whether only the class's own code can name a property, so that no operation can write it. */
function isOwnMember(node: Ast.AnyNode): boolean {
  return (
    node.type === 'MemberExpression' &&
    (node.object.type === 'Super' || node.property.type === 'PrivateIdentifier')
  );
}

/** The code for a property as an assignment target. */
export function propertyTarget(translator: Translator, node: Ast.MemberExpression): string {
  const refused = refusedMember(translator, node);
  if (refused) return refused;
  const object = translator.code(node.object);
  if (isOwnMember(node)) return object + accessorOf(translator, node);
  return ` ${OPERATIONS}.property(${object}, ${keyOf(translator, node)}).value`;
}

/** The code that gives a target a value. `source` is the chart's own text for the value, quoted. */
export function exactAssign(
  translator: Translator,
  [left, mode]: [Ast.AnyNode, WriteMode],
  [value, source]: [string, string],
  operator = '=',
): string {
  const node = unwrapped(left);
  if (node.type === 'Identifier' && translator.isFree(node)) {
    const target = translator.variable(node.name, mode);
    return `${target} ${operator} ${OPERATIONS}.stored("${node.name}", ${value})`;
  }
  if (node.type === 'ArrayPattern') value = `${OPERATIONS}.iterable(${value}, ${source})`;
  if (node.type === 'ObjectPattern')
    value = `${OPERATIONS}.destructured(${value}, ${source}, ${node.properties.some(mayBeGuarded)})`;
  if (isOwnMember(node)) value = `${OPERATIONS}.wroteOwn(${value})`;
  return `${translator.target(node, mode)} ${operator} ${value}`;
}

/** Whether a part of a pattern may read a property that only some hosts have. */
export function mayBeGuarded(item: Ast.AnyNode): boolean {
  if (item.type !== 'Property') return false;
  const { key, computed } = item;
  return computed || isGuarded(key.type === 'Identifier' ? key.name : (key as Ast.Literal).value);
}

/** The code for an assignment. */
export function exactAssignment(translator: Translator, node: Ast.AssignmentExpression): string {
  const { operator, right } = node;
  const left = unwrapped(node.left);
  const value: [string, string] = [translator.code(right), translator.quote(right)];
  if (operator === '=' && left.type === 'ObjectPattern') {
    // The pattern may read from a stand-in, but the assignment's value is the object itself.
    const assign = exactAssign(translator, [left, 'create'], [HELD, value[1]]);
    return ` ${OPERATIONS}.list(${HELD} = ${value[0]}, ${assign})[0]`;
  }
  if (operator === '=') return exactAssign(translator, [left, 'create'], value);
  if (/^[&|?]{2}/.test(operator)) return exactAssign(translator, [left, 'existing'], value, operator);
  const result = (current: string): string => binary(operator.slice(0, -1), current, `(${value[0]})`);
  if (left.type !== 'MemberExpression')
    return exactAssign(translator, [left, 'existing'], [result(translator.code(left)), '']);
  const [target, current] = readAndWritten(translator, left);
  return `${target} = ${isOwnMember(left) ? `${OPERATIONS}.wroteOwn(${result(current)})` : result(current)}`;
}

/** A property as a target, and code that then reads it without evaluating its object or key again. */
function readAndWritten(translator: Translator, node: Ast.MemberExpression): [string, string] {
  if (!isOwnMember(node))
    return [
      `(${HELD} = ${propertyTarget(translator, node).slice(0, -'.value'.length)}).value`,
      `${HELD}.value`,
    ];
  if (node.object.type === 'Super')
    return [` super[${HELD} = ${OPERATIONS}.toKey(${keyOf(translator, node)})]`, `super[${HELD}]`];
  const accessor = accessorOf(translator, node);
  return [`(${HELD} = ${translator.code(node.object)})${accessor}`, HELD + accessor];
}

/** The code for `++` or `--`. The digest reads a variable that holds a number for itself. */
export function update(translator: Translator, node: Ast.UpdateExpression): string {
  const argument = unwrapped(node.argument);
  const target =
    argument.type === 'Identifier' && translator.isFree(argument)
      ? translator.variable(argument.name, 'existing')
      : translator.target(argument, 'existing');
  const code = node.prefix ? ` ${node.operator}${target}` : `${target}${node.operator}`;
  return isOwnMember(argument) ? ` ${OPERATIONS}.wroteOwn(${code})` : code;
}

/** The code that deletes a property. */
export function deletion(translator: Translator, node: Ast.MemberExpression): string {
  const refused = refusedMember(translator, node);
  if (refused || isOwnMember(node)) return `delete ${propertyTarget(translator, node)}`;
  const chain = new Chain(translator);
  return chain.finish(` ${OPERATIONS}.remove(${chain.object(node)}, ${keyOf(translator, node)})`, 'true');
}

/** The code for a binary operator, given that for its operands. */
export function binary(operator: string, left: string, right: string): string {
  if (operator === '**') return ` ${OPERATIONS}.power(${left}, ${right})`;
  if (operator === 'in') return ` ${OPERATIONS}.has(${left}, ${right})`;
  if (operator === '==' || operator === '!=')
    return `(${operator === '!=' ? '!' : ''}${OPERATIONS}.equals(${left}, ${right}))`;
  // The other operators make numbers, which are the same in every zone.
  if (!/^(?:\+|[<>]=?)$/.test(operator)) return `${left} ${operator} ${right}`;
  return ` ${OPERATIONS}.operand(${left}) ${operator} ${OPERATIONS}.operand(${right})`;
}
