import { VertepError } from '../errors.js';
import { parseContent } from '../values/index.js';
import type { ChartCode } from './datamodel.js';

const IN_PREDICATE = /^\s*In\(\s*(?:'([^']*)'|"([^"]*)"|([^\s'"()]+))\s*\)\s*$/;

function unsupported(source: string): () => never {
  return () => {
    throw new VertepError(
      'null-datamodel',
      `the null datamodel cannot run \`${source}\`; it has only In('state'), so use datamodel="ecmascript"`,
    );
  };
}

/** Whether source is the one condition that the null datamodel has. */
export function isInPredicate(source: string): boolean {
  return IN_PREDICATE.test(source);
}

/** The null datamodel: no variables, and no condition but `In('state')`. */
export const NULL_CODE: ChartCode = {
  expression: unsupported,
  location: unsupported,
  variable: unsupported,
  script: unsupported,
  condition(source) {
    const match = IN_PREDICATE.exec(source);
    const stateId = match?.[1] ?? match?.[2] ?? match?.[3];
    return stateId === undefined ? unsupported(source) : (scope) => scope.isIn(stateId);
  },
  content: (text) => () => parseContent(text),
  initialize() {},
  saveData: (data) => data,
  restoreData: (saved) => Object.assign(Object.create(null) as Record<string, unknown>, saved),
};
