import type * as Ast from 'acorn';
import { isGuarded } from '../operations/properties.js';
import { isEvent, staticName } from './members.js';
import { unwrapped } from './parse.js';
import type { Translator } from './translator.js';
import { HELD, OPERATIONS, RECEIVER, SCOPE } from './variables.js';

/**
 * Exact code for a run of property reads and calls. Its links become calls of `operations`, through which `?.` could
 * not skip, so each `?.` becomes a test ahead of the rest.
 */
export class Chain {
  private readonly tests: string[] = [];
  private readonly translator: Translator;

  constructor(translator: Translator) {
    this.translator = translator;
  }

  /** The whole chain, given the code for its last link and its value if a `?.` ends it early. */
  finish(code: string, otherwise = 'undefined'): string {
    return this.tests.length === 0 ? code : `(${this.tests.join(' || ')} ? ${otherwise} : ${code})`;
  }

  /** The code for a link and all before it. */
  link(node: Ast.AnyNode): string {
    if (node.type === 'MemberExpression') return this.read(node, this.object(node));
    if (node.type !== 'CallExpression') return this.translator.code(node);
    const values = this.translator.list(node.arguments);
    if (node.callee.type === 'Super') return ` super(${values})`;
    return this.call(node.callee, node.optional, `[${values}]`);
  }

  /** The code for the object of a property. */
  object({ object, optional }: Ast.MemberExpression): string {
    return this.unlessNullish(
      isEvent(this.translator, object) ? `${SCOPE}.event` : this.link(object),
      optional,
    );
  }

  /** The code for a call, given that for the array of its arguments. */
  call(callee: Ast.AnyNode, isOptional: boolean, values: string): string {
    const inner = unwrapped(callee);
    const member = inner.type === 'ChainExpression' ? inner.expression : inner;
    let code: string;
    if (member.type !== 'MemberExpression') code = this.link(callee);
    else if (member === inner) code = this.method(member);
    else {
      // Parentheses end a chain, but keep its receiver.
      const chain = new Chain(this.translator);
      code = chain.finish(chain.method(member));
    }
    const receiver = member.type === 'MemberExpression' ? RECEIVER : 'undefined';
    const source = this.translator.quote(callee);
    return ` ${OPERATIONS}.call(${this.unlessNullish(code, isOptional)}, ${receiver}, ${source}, ${values})`;
  }

  private method(node: Ast.MemberExpression): string {
    if (node.object.type === 'Super') return ` ${OPERATIONS}.method(this, ${this.read(node, 'super')})`;
    return ` ${OPERATIONS}.method(${RECEIVER} = ${this.object(node)}, ${this.read(node, RECEIVER)})`;
  }

  private read(node: Ast.MemberExpression, object: string): string {
    const name = staticName(node);
    const isPlain = name !== undefined && !isGuarded(name);
    if (isPlain || node.object.type === 'Super') return object + accessorOf(this.translator, node);
    return ` ${OPERATIONS}.read(${object}, ${keyOf(this.translator, node)})`;
  }

  /** The next link reads the held value before it runs anything else, so one slot serves every chain. */
  private unlessNullish(code: string, isOptional: boolean): string {
    if (!isOptional) return code;
    this.tests.push(`(${HELD} = ${code}) == null`);
    return HELD;
  }
}

/** The code for the key of a property. */
export function keyOf(translator: Translator, node: Ast.MemberExpression): string {
  return node.computed ? `(${translator.code(node.property)})` : JSON.stringify(staticName(node));
}

/** The code that follows an object to name its property. */
export function accessorOf(translator: Translator, node: Ast.MemberExpression): string {
  // The space keeps the dot from joining a number, as in `1 .toFixed()`.
  if (!node.computed) return ` .${staticName(node)}`;
  const key = keyOf(translator, node);
  return node.property.type === 'Literal' ? `[${key}]` : `[${OPERATIONS}.toKey(${key})]`;
}
