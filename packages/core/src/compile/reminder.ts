import type { ReminderAction } from '../chart/actions.js';
import { isTimezone, looksLikeCron } from '../chart/schedule.js';
import { ActionError } from '../execution/action-error.js';
import type { Executable, Run } from '../execution/run.js';
import { compileDuration, compileText, type Site } from './attributes.js';

/** A `<vt:reminder>`. */
export function compileReminder(site: Site, action: ReminderAction): Executable {
  const { name, event } = action;
  if (action.cancel) return (run) => run.emit({ kind: 'cancel-reminder', name });
  const period = compileDuration(site, 'period', action.period, action.periodExpr);
  const pattern = compileText(site, 'cron', action.cron, action.cronExpr);
  const zone = compileText(site, 'timezone', action.timezone, action.timezoneExpr);
  const invalid = (problem: string): Error =>
    new ActionError('invalid-reminder', `the reminder \`${name}\` ${problem}`);
  return (run) => {
    if (!event) throw invalid('needs an event');
    const cron = pattern(run);
    if (cron === undefined) {
      const periodMs = period(run);
      if (!periodMs) throw invalid('needs a period above zero, or a cron');
      return run.emit({ kind: 'reminder', name, event, schedule: { periodMs } });
    }
    const timezone = zone(run) ?? 'UTC';
    if (action.cronExpr !== undefined && !looksLikeCron(cron))
      throw invalid(`needs a cron pattern such as \`0 9 1 * *\`, not ${JSON.stringify(cron)}`);
    if (action.timezoneExpr !== undefined && !isKnownZone(run, timezone))
      throw invalid(`needs an IANA time zone such as \`Europe/Kyiv\`, not ${JSON.stringify(timezone)}`);
    run.emit({ kind: 'reminder', name, event, schedule: { cron, timezone } });
  };
}

/** The answer is recorded, since the process that replays may know other zones. */
function isKnownZone({ recording }: Run, timezone: string): boolean {
  return recording
    ? recording.takeEncoded(() => String(isTimezone(timezone))) === true
    : isTimezone(timezone);
}
