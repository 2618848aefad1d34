import { inspect } from 'node:util';
import { compileFunction } from 'node:vm';
import { NEWEST_RULES, Recording } from '@vertep/core';
import { ecmascript } from '@vertep/ecmascript';
import { afterAll, expect, test, vi } from 'vitest';
import { generate } from '../src/corpus/generate.js';
import { HELPERS, VARIABLES } from '../src/corpus/grammar.js';
import { Random } from '../src/sim/world/random.js';

const CASES = Number(process.env.VERTEP_DIFFERENTIAL_CASES ?? 1500);
const NAMES = Object.keys(VARIABLES).join(', ');
const DECLARATIONS = Object.entries(VARIABLES).map(([name, value]) => `${name} = ${value}`);
const SET_UP = `var out, ${DECLARATIONS.join()}; ${HELPERS}`;
const chart = { datamodel: 'ecmascript', binding: 'early', initial: [], data: [], states: [] };
const code = ecmascript.forChart({ ...chart, scripts: [{ kind: 'script', source: SET_UP }] });

afterAll(() => void vi.unstubAllEnvs());

/** What a run leaves: whether it threw, and every variable. */
function outcomeOf(run, variables) {
  let error;
  try {
    run();
  } catch (thrown) {
    error = thrown instanceof Error ? thrown.name : thrown;
  }
  return inspect({ error, variables: variables() }, { depth: 12, breakLength: Infinity });
}

function inNode(source) {
  const program = `"use strict"; ${SET_UP}; read(() => [out, ${NAMES}]); ${source}`;
  let variables;
  return outcomeOf(
    () => compileFunction(program, ['read'])((reader) => (variables = reader)),
    () => variables(),
  );
}

function inChart(source) {
  const scope = { data: code.restoreData({}), rules: NEWEST_RULES, recording: new Recording(), budget: 1e6 };
  scope.writes = { text() {}, number() {} };
  code.initialize(scope);
  return outcomeOf(
    () => code.script(source)(scope),
    () => code.expression(`[out, ${NAMES}]`)(scope),
  );
}

test.each([
  ['expressions', 'out = «any»;'],
  ['statements', '«statement» «statement»'],
])('generated %s do in a chart, in any zone, what they do in Node under UTC', (_, form) => {
  const sources = Array.from({ length: CASES }, (_, seed) => generate(form, new Random(seed), 4));
  vi.stubEnv('TZ', 'UTC');
  const expected = sources.map(inNode);
  vi.stubEnv('TZ', 'Asia/Kathmandu');
  const differences = sources
    .map((source, index) => ({ source, node: expected[index], chart: inChart(source) }))
    .filter(({ node, chart }) => node !== chart)
    .sort((left, right) => left.source.length - right.source.length);
  expect(differences.slice(0, 8)).toEqual([]);
  expect(expected.filter((outcome) => outcome.startsWith('{ error: undefined')).length).toBeGreaterThan(
    CASES / 3,
  );
});
