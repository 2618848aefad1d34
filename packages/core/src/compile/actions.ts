import type { Action } from '../chart/actions.js';
import { isBlank } from '../chart/blank.js';
import { ActionError } from '../execution/action-error.js';
import type { Executable, Run } from '../execution/run.js';
import { compileText, type Site, withoutBlanks } from './attributes.js';
import { compileValue } from './payload.js';
import { compileReminder } from './reminder.js';
import { compileSend } from './send.js';

type ActionOf<Kind> = Extract<Action, { kind: Kind }>;

/** Blocks of executable content, or undefined if they are all empty. An error ends only its own block. */
export function compileBlocks(site: Site, blocks: Action[][]): Executable | undefined {
  const compiled = blocks
    .filter((actions) => actions.length > 0)
    .map((actions) => raisingErrors(site, compileActions(site, actions)));
  return compiled.length === 0 ? undefined : inSequence(compiled);
}

/** Turns what `body` throws into an error event. */
export function raisingErrors({ stateId }: Site, body: Executable): Executable {
  return (run) => {
    try {
      body(run);
    } catch (thrown) {
      run.fail(thrown, stateId);
    }
  };
}

/** A condition. A blank one holds. One that throws raises `error.execution` and counts as false. */
export function compileGuard({ code, stateId }: Site, source: string): (run: Run) => boolean {
  const condition = withoutBlanks<{ cond?: string }, Run, boolean>({ cond: source }, ['cond'], ({ cond }) =>
    cond === undefined ? () => true : code.condition(cond),
  );
  return (run) => {
    try {
      return condition(run);
    } catch (thrown) {
      run.fail(thrown, stateId);
      return false;
    }
  };
}

function inSequence(parts: Executable[]): Executable {
  if (parts.length === 1) return parts[0]!;
  return (run) => {
    for (const part of parts) part(run);
  };
}

function compileActions(site: Site, actions: Action[]): Executable {
  return inSequence(actions.map((action) => compileAction(site, action)));
}

function compileAction(site: Site, action: Action): Executable {
  switch (action.kind) {
    case 'raise':
      return (run) => run.raise(action.event, 'internal');
    case 'script':
      return site.code.script(action.source);
    case 'migrate':
      return (run) => run.emit({ kind: 'migrate', to: action.to, migration: action.migration });
    case 'log':
      return compileLog(site, action);
    case 'assign':
      return compileAssign(site, action);
    case 'if':
      return compileIf(site, action);
    case 'foreach':
      return compileForeach(site, action);
    case 'send':
      return compileSend(site, action);
    case 'cancel':
      return compileCancel(site, action);
    case 'reminder':
      return compileReminder(site, action);
  }
}

function compileLog({ code }: Site, { label, expr }: ActionOf<'log'>): Executable {
  const value = expr === undefined ? undefined : code.expression(expr);
  return (run) => run.log(label, value?.(run));
}

function compileAssign(site: Site, { location, expr, content }: ActionOf<'assign'>): Executable {
  const assign = site.code.location(location);
  const value = compileValue(site, expr, content);
  return (run) => assign(run, value(run));
}

function compileIf(site: Site, action: ActionOf<'if'>): Executable {
  const branches = action.branches.map(({ cond, actions }) => ({
    guard: cond === undefined ? undefined : compileGuard(site, cond),
    body: compileActions(site, actions),
  }));
  return (run) => {
    for (const { guard, body } of branches) {
      if (!guard || guard(run)) return body(run);
    }
  };
}

function compileForeach(site: Site, action: ActionOf<'foreach'>): Executable {
  const collection = site.code.expression(action.array);
  const setItem = site.code.variable(action.item);
  const setIndex = action.index === undefined ? undefined : site.code.variable(action.index);
  const indexIsBlank = isBlank(action.index);
  const body = compileActions(site, action.actions);
  return (run) => {
    const array = collection(run);
    if (!Array.isArray(array))
      throw new ActionError('not-an-array', `<foreach> needs an array; \`${action.array}\` is not one`);
    run.spend(array.length);
    // The body may change the array; the loop goes over what it held at the start.
    const items: unknown[] = array.slice();
    for (let index = 0; index < items.length; index++) {
      setItem(run, items[index]);
      if (!(indexIsBlank && run.rules.blankAttributes)) setIndex?.(run, index);
      body(run);
    }
  };
}

function compileCancel(site: Site, action: ActionOf<'cancel'>): Executable {
  const sendId = compileText(site, 'sendid', action.sendId, action.sendIdExpr);
  return (run) => run.emit({ kind: 'cancel', sendId: sendId(run) ?? '' });
}
