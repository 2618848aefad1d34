import type { Gathering } from './gathering.js';
import { translateValues } from './messages.js';
import { type Part, each, isPart, refuseKeys, withKeys } from './parts.js';

const USE_A_FUNCTION = 'write the action as a function';

/** Translates one action, a block of them, or a list of blocks. */
export function translateActions(code: Gathering, actions: unknown, at: string): unknown {
  return each(actions, at, (action, where) => {
    if (Array.isArray(action)) return translateActions(code, action, where);
    return isPart(action)
      ? translateAction(code, action, where)
      : { script: code.refer('action', action, where) };
  });
}

function translateAction(code: Gathering, action: Part, at: string): Part {
  refuseKeys(action, at, { assign: USE_A_FUNCTION, foreach: USE_A_FUNCTION });
  const block = (actions: unknown, where: string): unknown => translateActions(code, actions, where);
  const value = (written: unknown, where: string): string => code.refer('value', written, where);
  return withKeys(action, at, {
    if: (guard, where) => code.refer('guard', guard, where),
    ...Object.fromEntries(['then', 'else'].map((branch) => [branch, block])),
    elseif: (branches, where) =>
      each(branches, where, (branch, place) =>
        isPart(branch) ? translateAction(code, branch, place) : branch,
      ),
    script: (run, where) => code.refer('action', run, where),
    log: (log, where) =>
      isPart(log) ? withKeys(log, where, { expr: value }) : code.referOrConstant(log, where),
    send: (send, where) => (isPart(send) ? translateValues(code, send, where, 'data') : send),
    cancel(cancel, where) {
      if (typeof cancel === 'function') return { sendIdExpr: value(cancel, where) };
      return isPart(cancel) ? translateValues(code, cancel, where) : cancel;
    },
    reminder: (reminder, where) => (isPart(reminder) ? translateValues(code, reminder, where) : reminder),
  });
}
