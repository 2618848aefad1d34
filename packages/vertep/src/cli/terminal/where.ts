import { type Where, whereFromJson } from '@vertep/runtime';
import { InvalidArgumentError } from 'commander';
import { exactJson } from './arguments.js';

const OPERATORS: Record<string, string> = { '>': 'gt', '>=': 'gte', '<': 'lt', '<=': 'lte' };
const ADVICE = `Give a test such as plan=pro or 'amount>100', or JSON such as '{"plan":{"in":["pro","team"]}}'`;

type Tests = Record<string, unknown>;

/** A repeatable flag: adds one test, or a JSON object of them, to those before. */
export function addWhere(text: string, before: Tests = {}): Tests {
  const tests = new Map(Object.entries(before));
  for (const [name, test] of Object.entries(testsIn(text))) {
    const earlier = tests.get(name);
    if (earlier === undefined) tests.set(name, test);
    else if (isBounds(earlier) && isBounds(test) && !Object.keys(test).some((bound) => bound in earlier))
      tests.set(name, { ...earlier, ...test });
    else
      throw new InvalidArgumentError(
        `${name} is already tested. For one of several values, use JSON with "in".`,
      );
  }
  return Object.fromEntries(tests);
}

/** What `addWhere` has gathered, as `find` takes it. */
export function whereOf(tests: Tests | undefined): Where | undefined {
  return tests && whereFromJson(tests);
}

function testsIn(text: string): Tests {
  if (text.trimStart().startsWith('{')) return json(text) as Tests;
  const [, name, operator, value] = /^\s*([^<>=!\s]+)\s*([<>]=?|==?)\s*(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError(`${ADVICE}.`);
  const bound = OPERATORS[operator!];
  return { [name]: bound ? { [bound]: valueOf(value!) } : valueOf(value!) };
}

/** What looks like JSON is read as JSON, so a string of digits needs its quotes. A long whole number stays exact. */
function valueOf(text: string): unknown {
  if (/^-?[1-9]\d{15,}$/.test(text)) return { $bigint: text };
  return /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?|["{].*)$/s.test(text) ? json(text) : text;
}

function json(text: string): unknown {
  return exactJson(text, ADVICE, (message) => new InvalidArgumentError(message));
}

function isBounds(test: unknown): test is object {
  const bounds = Object.values(OPERATORS);
  return (
    typeof test === 'object' && test !== null && Object.keys(test).every((name) => bounds.includes(name))
  );
}
