import type { Action, Request, SendAction } from '@vertep/core';
import { expression, type Fields, named, oneOrMany, payload, shortened, type Written } from './values.js';

/** A block of actions; nothing if it is empty. */
export function writeActions(actions: Action[]): Written[] | undefined {
  return actions.length > 0 ? actions.map(writeAction) : undefined;
}

/** The blocks of `entry` or `exit`. */
export function writeBlocks(blocks: Action[][]): Written {
  const [first, second] = blocks;
  if (!first) return undefined;
  return second || first.length === 0 ? blocks.map((block) => block.map(writeAction)) : writeActions(first);
}

/** What a send and a request have in common. */
export function writeMessage(message: SendAction | Request): Fields {
  return {
    event: message.event,
    eventExpr: message.eventExpr,
    target: message.target,
    targetExpr: message.targetExpr,
    type: message.type,
    namelist: oneOrMany(message.namelist),
    ...payload(message),
  };
}

function writeAction(action: Action): Fields {
  switch (action.kind) {
    case 'raise':
      return { raise: action.event };
    case 'log':
      return { log: shortened({ label: action.label, expr: expression(action.expr) }, 'expr') };
    case 'assign': {
      const value = { expr: expression(action.expr), content: action.content };
      return { assign: named('location', [[action.location, value]]) };
    }
    case 'if':
      return writeIf(action);
    case 'foreach': {
      const { array, item, index, actions } = action;
      return { foreach: { array, item, index, actions: writeActions(actions) } };
    }
    case 'cancel':
      return { cancel: shortened({ sendId: action.sendId, sendIdExpr: action.sendIdExpr }, 'sendId') };
    case 'migrate':
      return { migrate: { to: action.to, migration: action.migration } };
    case 'script':
      return { script: action.source };
    case 'send': {
      const { typeExpr, id, idLocation, delay, delayExpr } = action;
      return {
        send: shortened({ ...writeMessage(action), typeExpr, id, idLocation, delay, delayExpr }, 'event'),
      };
    }
    case 'reminder': {
      const { name, event, period, periodExpr, cron, cronExpr, timezone, timezoneExpr } = action;
      if (action.cancel) return { cancelReminder: name };
      return {
        reminder: {
          name: name === event ? undefined : name,
          event,
          period,
          periodExpr,
          cron,
          cronExpr,
          timezone,
          timezoneExpr,
        },
      };
    }
  }
}

function writeIf({ branches }: Extract<Action, { kind: 'if' }>): Fields {
  const otherwise = branches.find(({ cond }) => cond === undefined);
  const [first, ...others] = branches
    .filter((branch) => branch !== otherwise)
    // oxlint-disable-next-line unicorn/no-thenable -- it is a key of the format, and never a function
    .map(({ cond, actions }): Fields => ({ if: expression(cond), then: writeActions(actions) }));
  return {
    ...first,
    elseif: others.length > 0 ? others : undefined,
    else: otherwise?.actions.map(writeAction),
  };
}
