import type * as Ast from 'acorn';
import { binary, exactAssignment, update } from './assignments.js';
import { Chain } from './chains.js';
import type { Translator } from './translator.js';
import { OPERATIONS } from './variables.js';

/** Exact code for an expression that the engine cannot be left to run as it was written. */
export function exactExpression(translator: Translator, node: Ast.AnyNode): string | undefined {
  const operation = (name: string, ...values: string[]): string =>
    ` ${OPERATIONS}.${name}(${values.join(', ')})`;
  switch (node.type) {
    case 'Identifier':
      return translator.unchecked.has(node.name) && !translator.isFree(node)
        ? operation('visible', node.name)
        : undefined;
    case 'MemberExpression':
    case 'CallExpression':
    case 'ChainExpression': {
      const chain = new Chain(translator);
      return chain.finish(chain.link(node.type === 'ChainExpression' ? node.expression : node));
    }
    case 'TaggedTemplateExpression':
      return new Chain(translator).call(
        node.tag,
        false,
        `${OPERATIONS}.list${translator.splice(node.quasi)}`,
      );
    case 'NewExpression': {
      const values = `[${translator.list(node.arguments)}]`;
      return operation('construct', translator.code(node.callee), translator.quote(node.callee), values);
    }
    case 'AssignmentExpression':
      return exactAssignment(translator, node);
    case 'UpdateExpression':
      return update(translator, node);
    case 'BinaryExpression':
      if (node.left.type === 'PrivateIdentifier') return translator.splice(node);
      return binary(node.operator, translator.code(node.left), translator.code(node.right));
    case 'TemplateLiteral':
      return translator.splice(node, (child) =>
        child.type === 'TemplateElement'
          ? translator.code(child)
          : operation('operand', `(${translator.code(child)})`),
      );
    case 'ArrayExpression':
      return operation('made', translator.splice(node));
    case 'ObjectExpression': {
      const code = translator.splice(node, (child) =>
        child.type === 'SpreadElement'
          ? `...${operation('enumerable', translator.code(child.argument))}`
          : translator.code(child),
      );
      return operation('made', code);
    }
    case 'SpreadElement':
      return `...${iterated(translator, node.argument)}`;
    case 'YieldExpression':
      return node.delegate ? `yield* ${iterated(translator, node.argument!)}` : undefined;
    default:
      return undefined;
  }
}

/** Exact code for a value that is about to be iterated. */
export function iterated(translator: Translator, node: Ast.AnyNode): string {
  return ` ${OPERATIONS}.iterable(${translator.code(node)}, ${translator.quote(node)})`;
}
