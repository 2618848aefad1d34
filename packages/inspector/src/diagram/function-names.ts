import type { Action } from '@vertep/core';

// A typed chart holds a reference where another holds code. No reference is valid code, so neither passes for the other.
const REFERENCE = /^(?:(?:guard|action|value) |vt:job:)([\p{L}_$]\S*)$|^inline [\p{L}\p{N}_]/u;

/** The name of the function or job that a typed chart refers to, or `ƒ` for one that is written inline. */
export function functionName(code: string): string | undefined {
  const match = REFERENCE.exec(code);
  return match ? (match[1] ?? 'ƒ') : undefined;
}

/** The functions that a block of actions calls, as one text. */
export function calledBy(actions: readonly Action[]): string {
  return namesIn(actions).join(', ');
}

function namesIn(actions: readonly Action[]): string[] {
  return actions.flatMap((action) => {
    if (action.kind === 'if') return action.branches.flatMap((branch) => namesIn(branch.actions));
    return (action.kind === 'script' && functionName(action.source)) || [];
  });
}
