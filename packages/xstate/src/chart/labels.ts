import type { Action } from '@vertep/core';
import type { XAction, XGuard } from '../machine/internals.js';
import { isTracer } from '../machine/prepare.js';

// A chart names a machine's functions as a typed chart does, for diagrams and for its version. Nothing runs these names.

/** A function's own `name` is left out, since a bundler may change it. */
export function actionLabels(actions: readonly XAction[]): Action[] {
  return actions
    .filter((action) => !isTracer(action))
    .map((action) => {
      const name = typeof action === 'string' ? action : action.type?.replace(/^xstate\./, '');
      return { kind: 'script', source: name === undefined ? 'inline action' : `action ${asOneWord(name)}` };
    });
}

export function guardLabel(guard: XGuard): string {
  const name = nameOf(guard);
  return name === 'ƒ' ? 'inline guard' : `guard ${asOneWord(name)}`;
}

function asOneWord(name: string): string {
  return name.replace(/\s/g, '_');
}

function nameOf(guard: XGuard): string {
  if (typeof guard !== 'function') return typeof guard === 'string' ? guard : guard.type;
  const { check, guards, stateValue } = guard;
  if (stateValue !== undefined)
    return `stateIn(${typeof stateValue === 'string' ? stateValue : JSON.stringify(stateValue)})`;
  if (!check || !guards) return 'ƒ';
  const gives = (...answers: boolean[]): boolean =>
    check({}, {}, { guards: answers.map((each) => () => each) });
  const operator = gives(false) ? 'not' : gives(true, false) ? 'or' : 'and';
  return `${operator}(${guards.map(nameOf).join()})`;
}
