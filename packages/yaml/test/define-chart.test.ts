import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { defineChart, readYaml } from '../src/index.js';
import { diagnosticsOf, EVERY_KEY, SOURCES } from './fixtures.js';

const problemsOf = (definition: unknown) => diagnosticsOf(() => defineChart(definition as never));

test('an object gives the same chart as its YAML', () => {
  // In YAML a variable with no value differs from one that is `null`; in an object it is `undefined`.
  const definition = parse(EVERY_KEY);
  definition.data.unset = undefined;
  expect(defineChart(definition, SOURCES)).toStrictEqual(readYaml(EVERY_KEY, SOURCES).chart);
});

test('a key that is undefined is left out', () => {
  const chart = defineChart({ name: undefined, states: { a: { entry: undefined } } });
  expect(chart).toStrictEqual(defineChart({ states: { a: {} } }));
});

test('problems name their path', () => {
  expect(problemsOf({ states: { a: { on: { go: { cond: () => true, targt: 'a' } } } } })).toMatchObject([
    { line: 0, message: expect.stringMatching(/^at `states.a.on.go.cond`: .*write code as a string/) },
    { line: 0, message: expect.stringMatching(/^at `states.a.on.go.targt`: .*did you mean `target`/) },
  ]);
});

test('states whose order JavaScript has changed are refused', () => {
  expect(problemsOf({ states: { idle: {}, 1: {} } })[0].code).toBe('unordered-states');
  expect(defineChart({ states: [{ id: 'idle' }, { id: '1' }] }).states[0].id).toBe('idle');
});

test('an object that contains itself, or repeats itself past the size limit, is refused', () => {
  const cyclic: Record<string, unknown> = {};
  cyclic.states = { a: cyclic };
  let doubled: unknown = 'x';
  for (let level = 0; level < 60; level++) doubled = [doubled, doubled];
  for (const definition of [cyclic, { data: { d: { content: doubled } } }]) {
    expect(problemsOf(definition)).toMatchObject([{ code: 'limit-exceeded' }]);
  }
});

test('the compiler infers names, and refuses each marked mistake and nothing else', () => {
  const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
  const program = ts.createProgram([path('types/inference.ts')], {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    paths: { '@vertep/core': [path('../../core/src/index.ts')] },
  });
  const file = program.getSourceFile(path('types/inference.ts'))!;
  const errors = program.getSemanticDiagnostics(file).map(({ start = 0, messageText }) => {
    const { line } = file.getLineAndCharacterOfPosition(start);
    return `${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  });
  expect(errors).toEqual([]);
});
