import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const SHORT = 300;

const { options, fileNames } = ts.getParsedCommandLineOfConfigFile(path('tsconfig.json'), undefined, {
  ...ts.sys,
  onUnRecoverableConfigFileDiagnostic: () => {},
})!;
const program = ts.createProgram(fileNames, options);

function errorsIn(name: string) {
  const file = program.getSourceFile(path(name))!;
  return program.getSemanticDiagnostics(file).map(({ start = 0, messageText }) => ({
    start,
    code: file.text.slice(start).split('\n')[0],
    message: ts.flattenDiagnosticMessageText(messageText, '\n'),
  }));
}

test.each([
  'order.ts',
  'inferred.ts',
  '../../../../examples/billing/main.ts',
  '../../../../examples/billing/subscription-v2.ts',
  '../../../../examples/xstate/main.ts',
  '../../../../examples/xstate/order.ts',
  '../../../xstate/test/types.ts',
])('%s compiles', (name) => expect(errorsIn(name)).toEqual([]));

const marks = [...readFileSync(path('mistakes.ts'), 'utf8').matchAll(/^\/\/ (.+) → (.+)$/gm)];

test.each(
  marks.map(({ 1: code, 2: message, index }, n) => ({
    code,
    message,
    from: index,
    to: marks[n + 1]?.index ?? Infinity,
  })),
)('a mistake at $code gives one short error there, with $message', ({ code, message, from, to }) => {
  const errors = errorsIn('mistakes.ts').filter(({ start }) => start > from && start < to);
  expect(errors).toEqual([expect.objectContaining({ message: expect.stringContaining(message) })]);
  expect(errors[0].code.slice(0, code.length)).toBe(code);
  expect(errors[0].message.length, errors[0].message).toBeLessThan(SHORT);
});
