import type * as Ast from 'acorn';
import { deletion, exactAssign, mayBeGuarded, propertyTarget } from './assignments.js';
import { Locals, boundNames, lexicalNames, varNames } from './bindings.js';
import { exactExpression } from './expressions.js';
import { assignment, memberRead, memberTarget, operand } from './operators.js';
import { childrenOf, unwrapped } from './parse.js';
import { Semantics } from './semantics.js';
import { classCode, declaration, functionCode, loop, tryStatement } from './statements.js';
import {
  OPERATIONS,
  RESERVED_PREFIX,
  holderOf,
  isReadOnly,
  readVariable,
  refusedTarget,
  variableTarget,
} from './variables.js';

/** What a write does about a free name: declares it, creates it if need be, or needs it to exist. A parameter is never free. */
export type WriteMode = 'declare' | 'create' | 'existing' | 'parameter';

/** How much of the chart's text an error quotes. */
const QUOTED_LENGTH = 80;

const NEEDS_SEMICOLON = /^(?:Expression|Return|Throw|Break|Continue|DoWhile)Statement$|^PropertyDefinition$/;

/**
 * Rewrites chart code as native code: free names become the session's data, loops and calls spend its budget, and
 * what would depend on the machine goes through the environment. All other text is kept as it was written.
 */
export class Translator {
  readonly locals = new Locals();
  readonly semantics: Semantics;
  /** Local names that a pattern may have bound to a hidden member of a built-in. */
  readonly unchecked = new Set<string>();
  private readonly source: string;
  private readonly constants: ReadonlySet<string>;

  constructor(source: string, constants: ReadonlySet<string>, isExact: boolean) {
    this.semantics = new Semantics(isExact);
    this.source = source;
    this.constants = constants;
  }

  /** The code for a node. */
  code(node: Ast.AnyNode): string {
    const code = (this.semantics.isExact ? exactExpression(this, node) : undefined) ?? this.rewrite(node);
    // The next statement may now begin with a parenthesis, so no semicolon can be left to the engine to insert.
    return NEEDS_SEMICOLON.test(node.type) && this.source[node.end - 1] !== ';' ? `${code};` : code;
  }

  /** The text of a node, with each child replaced by its translation. */
  splice(node: Ast.AnyNode, translate = (child: Ast.AnyNode): string => this.code(child)): string {
    let code = '';
    let position = node.start;
    for (const child of childrenOf(node)) {
      code += this.source.slice(position, child.start) + translate(child);
      position = child.end;
    }
    return code + this.source.slice(position, node.end);
  }

  /** The code for the arguments of a call. */
  list(nodes: readonly Ast.AnyNode[]): string {
    return nodes.map((node) => this.code(node)).join(', ');
  }

  /** The chart's own text for a node, as a string literal for an error to show. */
  quote({ start, end }: Ast.AnyNode): string {
    const cut = Math.max(start, end - QUOTED_LENGTH);
    return JSON.stringify((cut > start ? '…' : '') + this.source.slice(cut, end).replace(/\s+/g, ' '));
  }

  /** The code that gives a target a value. `from` is the node that the value's code came from. */
  assign(node: Ast.AnyNode, mode: WriteMode, value: string, from?: Ast.AnyNode): string {
    if (!this.semantics.isExact) return `${this.target(node, mode)} = ${value}`;
    return exactAssign(this, [node, mode], [value, from ? this.quote(from) : '"the value"']);
  }

  /** The code for a variable of the session as an assignment target, which tells the digest nothing. */
  variable(name: string, mode: WriteMode): string {
    return this.isConstant(name, mode) ? refusedTarget(name) : variableTarget(name, mode === 'existing');
  }

  /** The code for a node that is being assigned to or declared. */
  target(node: Ast.AnyNode, mode: WriteMode): string {
    switch (node.type) {
      case 'Identifier':
        if (!this.isFree(node)) return node.name;
        if (!this.semantics.isExact || this.isConstant(node.name, mode))
          return this.variable(node.name, mode);
        return ` ${OPERATIONS}.variable(${holderOf(node.name, mode === 'existing')}, "${node.name}").value`;
      case 'MemberExpression':
        return this.semantics.isExact ? propertyTarget(this, node) : memberTarget(this, node);
      case 'AssignmentPattern':
        return `${this.target(node.left, mode)} = ${mode === 'parameter' ? this.later(node.right) : this.code(node.right)}`;
      case 'Property':
        if (mayBeGuarded(node)) for (const name of boundNames(node)) this.unchecked.add(name);
        return this.property(node, this.target(node.value, mode), mode === 'parameter');
      default:
        return this.splice(node, (child) => this.target(child, mode));
    }
  }

  /** Whether an identifier names something outside the code: a variable of the session, or a built-in. */
  isFree({ name }: Ast.Identifier): boolean {
    if (name.startsWith(RESERVED_PREFIX))
      throw new SyntaxError(`Names that begin with ${RESERVED_PREFIX} are reserved`);
    return !this.locals.has(name);
  }

  private isConstant(name: string, mode: WriteMode): boolean {
    return isReadOnly(name) || (mode !== 'declare' && this.constants.has(name));
  }

  /** The code for a default or a field's value, which may run in a later turn. */
  private later(node: Ast.AnyNode): string {
    // These take their name from their place, and choose the rules for their own code.
    if (/Function|Class/.test(unwrapped(node).type)) return this.code(node);
    return this.semantics.eitherExpression(() => this.code(node));
  }

  private key(node: Ast.AnyNode): string {
    return this.semantics.isExact ? `${OPERATIONS}.toKey(${this.code(node)})` : this.code(node);
  }

  private rewrite(node: Ast.AnyNode): string {
    switch (node.type) {
      case 'Identifier':
        return this.isFree(node) ? readVariable(node.name, this.semantics.isExact) : node.name;
      case 'MemberExpression':
        return memberRead(this, node, false);
      case 'CallExpression':
        return this.splice(node, (child) =>
          child === node.callee && child.type === 'MemberExpression'
            ? memberRead(this, child, true)
            : this.code(child),
        );
      case 'AssignmentExpression':
        return assignment(this, node);
      case 'UpdateExpression':
        return this.splice(node, (child) => this.target(child, 'existing'));
      case 'UnaryExpression':
        return this.unary(node);
      case 'BinaryExpression':
        return node.operator === '+' ? this.splice(node, (child) => operand(this, child)) : this.splice(node);
      case 'TemplateLiteral':
        return this.splice(node, (child) => operand(this, child));
      case 'TaggedTemplateExpression':
        return this.code(node.tag) + this.splice(node.quasi);
      case 'Property':
        return this.property(node, this.code(node.value));
      case 'MethodDefinition':
      case 'PropertyDefinition':
        return this.splice(node, (child) => {
          if (child === node.key) return node.computed ? this.key(child) : this.text(child);
          return node.type === 'PropertyDefinition' ? this.later(child) : this.code(child);
        });
      case 'FunctionDeclaration':
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return functionCode(this, node);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return classCode(this, node);
      default:
        return this.statement(node);
    }
  }

  private statement(node: Ast.AnyNode): string {
    switch (node.type) {
      case 'VariableDeclaration':
        return `${declaration(this, node)};`;
      case 'BlockStatement':
        return this.locals.within(lexicalNames(node.body), () => this.splice(node));
      case 'StaticBlock':
        return this.locals.within([...lexicalNames(node.body), ...varNames(node)], () => this.splice(node));
      case 'SwitchStatement': {
        const names = lexicalNames(node.cases.flatMap(({ consequent }) => consequent));
        const cases = this.locals.within(names, () => node.cases.map((item) => this.code(item)).join('\n'));
        return `switch (${this.code(node.discriminant)}) {${cases}}`;
      }
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
      case 'WhileStatement':
      case 'DoWhileStatement':
        return loop(this, node);
      case 'TryStatement':
        return tryStatement(this, node);
      case 'LabeledStatement':
        return `${node.label.name}: ${this.code(node.body)}`;
      case 'BreakStatement':
      case 'ContinueStatement':
      case 'MetaProperty':
        return this.text(node);
      case 'ImportExpression':
        throw new SyntaxError('A chart cannot import modules. Use <script src>, or invoke a function actor');
      case 'WithStatement':
        throw new SyntaxError('Chart code is strict, so it cannot use `with`. Name the object each time');
      default:
        return this.splice(node);
    }
  }

  private text(node: Ast.AnyNode): string {
    return this.source.slice(node.start, node.end);
  }

  private property(node: Ast.Property | Ast.AssignmentProperty, value: string, isLater = false): string {
    // A computed key, because the shorthand `{ __proto__ }` makes a property where `{ __proto__: x }` does not.
    if (node.shorthand)
      return `${JSON.stringify(boundNames(node.key)[0]).replace(/^"__proto__"$/, '[$&]')}: ${value}`;
    return this.splice(node, (child) => {
      if (child === node.value) return value;
      if (!node.computed) return this.text(child);
      return isLater ? this.semantics.eitherExpression(() => this.key(child)) : this.key(child);
    });
  }

  private unary(node: Ast.UnaryExpression): string {
    const argument = unwrapped(node.argument);
    if (node.operator === 'typeof' && argument.type === 'Identifier' && this.isFree(argument)) {
      return `typeof ${readVariable(argument.name, this.semantics.isExact, true)}`;
    }
    if (node.operator !== 'delete') return this.splice(node);
    if (argument.type === 'Identifier')
      throw new SyntaxError('A variable cannot be deleted. Assign undefined to it');
    const member = argument.type === 'ChainExpression' ? argument.expression : argument;
    if (member.type !== 'MemberExpression') return this.splice(node);
    return this.semantics.isExact ? deletion(this, member) : `delete ${memberTarget(this, member)}`;
  }
}
