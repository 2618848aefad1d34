import type * as Ast from 'acorn';
import { boundNames, varNames } from './bindings.js';
import { unwrapped } from './parse.js';
import type { Translator } from './translator.js';
import { DATA, variableTarget } from './variables.js';

/** Code for the function that makes the script's definition with a given index. */
export const DEFINE = '$vtDefine';

/** A script as native code. */
export interface TranslatedScript {
  body: string;
  /** The functions and classes it declares that capture nothing, and so can be made again at any time. */
  definitions: { name: string; code: string }[];
}

/** The names that a script declares with `const` at its top level. */
export function constantNames({ body }: Ast.Program): string[] {
  return body.flatMap((node) =>
    node.type === 'VariableDeclaration' && node.kind === 'const' ? boundNames(node) : [],
  );
}

/** Translates a script. What it declares at its top level becomes the session's data. */
export function translateScript(translator: Translator, program: Ast.Program): TranslatedScript {
  const definitions: TranslatedScript['definitions'] = [];
  const declare = (id: Ast.Pattern, value: Ast.AnyNode): string => {
    let code = translator.code(value);
    if (id.type === 'Identifier' && isDefinition(unwrapped(value))) {
      code = `${DEFINE}(${definitions.push({ name: id.name, code }) - 1})`;
    }
    return `(${translator.assign(id, 'declare', code, value)});`;
  };
  const hoisted = [...new Set(varNames(program))].map(
    (name) => `if (!("${name}" in ${DATA})) ${variableTarget(name, false)} = undefined;`,
  );
  const statements: string[] = [];
  for (const node of program.body) {
    if (node.type === 'FunctionDeclaration') hoisted.push(declare(node.id, node));
    else if (node.type === 'ClassDeclaration') statements.push(declare(node.id, node));
    else if (node.type !== 'VariableDeclaration') statements.push(translator.code(node));
    else {
      for (const { id, init } of node.declarations) {
        if (init) statements.push(declare(id, init));
        else if (node.kind !== 'var') statements.push(`${translator.target(id, 'declare')} = undefined;`);
      }
    }
  }
  return { body: [...hoisted, ...statements].join('\n'), definitions };
}

/** Whether evaluating a node makes a function and runs no code. */
export function isDefinition(node: Ast.AnyNode): boolean {
  if (node.type !== 'ClassDeclaration' && node.type !== 'ClassExpression')
    return node.type.includes('Function');
  return (
    !node.superClass &&
    node.body.body.every(
      (member) =>
        member.type !== 'StaticBlock' &&
        !member.computed &&
        !(member.static && member.type === 'PropertyDefinition'),
    )
  );
}
