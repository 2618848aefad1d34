import type { NameCheck } from '@vertep/core';
import { globals } from '../environment/globals.js';
import { parseExpression, parseLocation, parseScript } from '../translation/parse.js';
import { isReadOnly } from '../translation/variables.js';
import { adviceFor } from './advice.js';
import { FreeNameFinder } from './free-names.js';

/** What validation needs to find the names that nothing declares. */
export const names: NameCheck = {
  freeNames(kind, source) {
    const finder = new FreeNameFinder();
    if (kind === 'location') finder.visitTarget(parseLocation(source), finder.needs);
    else finder.visit(kind === 'script' ? parseScript(source) : parseExpression(source));
    const needs = [...finder.needs].filter((name) => !isReadOnly(name) && !Object.hasOwn(globals, name));
    return { needs, provides: [...finder.provides] };
  },
  builtIns: () => [
    ...Object.keys(globals),
    '_event',
    '_sessionid',
    '_name',
    '_ioprocessors',
    'undefined',
    'true',
    'false',
    'null',
  ],
  adviceFor,
};
