import type { Action, ReminderAction } from '../chart/actions.js';
import { isTimezone, looksLikeCron } from '../chart/schedule.js';
import { checkSend } from './communication.js';
import {
  atMostOne,
  checkDuration,
  checkExpressions,
  checkName,
  exactlyOne,
  needsDatamodel,
  type Context,
} from './context.js';
import { quote } from './report.js';

/** Checks a block of executable content. */
export function checkActions(context: Context, actions: Action[]): void {
  for (const action of actions) checkAction(context, action);
}

function checkAction(context: Context, action: Action): void {
  switch (action.kind) {
    case 'raise':
      return checkName(context, [action, 'event'], 'an event name', action.event);
    case 'log':
      return checkExpressions(context, action, 'expr');
    case 'assign':
      needsDatamodel(context, action, 'assign');
      atMostOne(context, action, 'expr', 'content');
      context.code.add([action, 'location'], 'location', action.location);
      return checkExpressions(context, action, 'expr');
    case 'if':
      return checkIf(context, action);
    case 'foreach':
      needsDatamodel(context, action, 'foreach');
      checkExpressions(context, action, 'array');
      context.code.add([action, 'item'], 'variable', action.item);
      context.code.addOptional([action, 'index'], 'variable', action.index);
      return checkActions(context, action.actions);
    case 'cancel':
      exactlyOne(context, 'a cancel', action, 'sendId', 'sendIdExpr');
      return checkExpressions(context, action, 'sendIdExpr');
    case 'migrate':
      checkName(context, [action, 'to'], 'a chart version', action.to);
      return checkName(context, [action, 'migration'], 'the IRI of a migration', action.migration);
    case 'script':
      needsDatamodel(context, action, 'script');
      return context.code.add([action, 'source'], 'script', action.source);
    case 'send':
      return checkSend(context, action);
    case 'reminder':
      return checkReminder(context, action);
  }
}

function checkIf(context: Context, action: Extract<Action, { kind: 'if' }>): void {
  const { branches } = action;
  if (branches[0]?.cond === undefined)
    context.report.error([action], 'missing-attribute', 'an if needs `cond`');
  branches.forEach((branch, index) => {
    if (index > 1 && branches[index - 1]?.cond === undefined) {
      context.report.error([branch], 'misplaced-else', 'no branch can follow `else`; move `else` to the end');
    }
    context.code.addOptional([branch, 'cond'], 'condition', branch.cond);
    checkActions(context, branch.actions);
  });
}

const COMPUTED_SCHEDULE = ['periodExpr', 'cronExpr', 'timezoneExpr'] as const;

function checkReminder(context: Context, reminder: ReminderAction): void {
  const { report } = context;
  if (reminder.name === '') report.error([reminder, 'name'], 'invalid-name', 'a reminder needs a `name`');
  if (reminder.cancel) {
    for (const field of ['event', 'period', 'cron', 'timezone', ...COMPUTED_SCHEDULE] as const) {
      atMostOne(context, reminder, 'cancel', field);
    }
    return;
  }
  exactlyOne(context, 'a reminder', reminder, 'event');
  if ((reminder.periodExpr ?? reminder.cronExpr) === undefined)
    exactlyOne(context, 'a reminder', reminder, 'period', 'cron');
  else atMostOne(context, reminder, 'period', 'periodExpr', 'cron', 'cronExpr');
  atMostOne(context, reminder, 'timezone', 'timezoneExpr');
  checkExpressions(context, reminder, ...COMPUTED_SCHEDULE);
  checkName(context, [reminder, 'event'], 'an event name', reminder.event);
  if (checkDuration(context, reminder, 'period') === 0) {
    report.error([reminder, 'period'], 'invalid-duration', 'the period of a reminder must be at least `1ms`');
  }
  if (reminder.cron !== undefined && !looksLikeCron(reminder.cron)) {
    const message = `${quote(reminder.cron)} is not a cron pattern; write minute, hour, day, month and weekday, as in \`0 9 1 * *\``;
    report.error([reminder, 'cron'], 'invalid-cron', message);
  }
  if ((reminder.timezone ?? reminder.timezoneExpr) === undefined) return;
  if ((reminder.cron ?? reminder.cronExpr) === undefined) {
    report.error(
      [reminder, 'timezone'],
      'conflicting-attributes',
      '`timezone` applies only to `cron`; remove it',
    );
  } else if (reminder.timezone !== undefined && !isTimezone(reminder.timezone)) {
    const mend = report.suggest(reminder.timezone, Intl.supportedValuesOf('timeZone'));
    const message = `no time zone ${quote(reminder.timezone)}${mend || '; use an IANA name such as `Europe/Kyiv`'}`;
    report.error([reminder, 'timezone'], 'invalid-timezone', message);
  }
}
