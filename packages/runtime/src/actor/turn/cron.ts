import { Cron } from 'croner';

const MINUTE_MS = 60_000;

/** The next time that a cron expression matches, if it ever does. Throws for a bad expression or zone. */
export function nextOccurrence(
  schedule: { cron: string; timezone: string },
  afterMs: number,
): number | undefined {
  // Without `sloppyRanges` Croner refuses steps such as `0/15`, which stored charts may have.
  const cron = new Cron(schedule.cron, { timezone: schedule.timezone, sloppyRanges: true });
  // A local time is ambiguous when the clocks go back, and a tick in the past would fire again without end.
  for (let fromMs = afterMs; ; fromMs += MINUTE_MS) {
    const nextMs = cron.nextRun(new Date(fromMs))?.getTime();
    if (nextMs === undefined || nextMs > afterMs) return nextMs;
  }
}
