import { CronExpressionParser } from 'cron-parser';
import { expect, test } from 'vitest';
import { nextOccurrence } from '../src/actor/turn/cron.js';
import { at, world } from './world.js';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** The times at which a reminder ticks in a stretch of time. */
async function ticks(cron, timezone, from, forMs) {
  const w = await world({
    clock: `<state id="on">
      <onentry><vt:reminder name="r" cron="${cron}" timezone="${timezone}" event="tick"/><send event="other" delay="999d"/></onentry>
      <transition event="tick"/></state>`,
  });
  w.clock.advance(Date.parse(from));
  await w.restart({ pollIntervalMs: DAY_MS });
  await w.node.spawn(at('clock'));
  await w.node.runFor(forMs);
  const entries = await w.node.journal(at('clock'));
  for (const { time, timers } of entries)
    for (const { dueAtMs } of timers) expect(dueAtMs).toBeGreaterThan(time);
  expect((await w.node.verify()).divergences).toEqual([]);
  return entries.slice(1).map(({ time }) => new Date(time).toISOString().slice(0, 16));
}

test('a reminder that is armed in the hour that repeats is not due in the past', async () => {
  const times = await ticks('30 1 * * *', 'America/New_York', '2027-11-07T06:10Z', 2 * DAY_MS);
  expect(times).toEqual(['2027-11-08T06:30']);
});

test('a quarter-hourly reminder ticks all through the night when the clocks go back', async () => {
  expect(await ticks('*/15 * * * *', 'Europe/Berlin', '2027-10-30T23:50Z', 150 * MINUTE_MS)).toHaveLength(10);
});

test('? stands for any day, the first of March is not skipped, and a step may follow a number', async () => {
  expect(await ticks('0 0 12 * * ?', 'UTC', '2027-01-01', 14 * DAY_MS)).toHaveLength(14);
  expect(await ticks('0 0 1,30 * *', 'UTC', '2027-02-20', 14 * DAY_MS)).toEqual(['2027-03-01T00:00']);
  expect(await ticks('5/15 * * * *', 'UTC', '2027-01-01', 60 * MINUTE_MS)).toHaveLength(4);
});

test('a reminder for a day that never comes does not take the place of the next timer in replay', async () => {
  expect(await ticks('0 0 30 2 *', 'UTC', '2027-01-01', DAY_MS)).toEqual([]);
});

// The clocks of these zones change on Sundays, at night or at midnight.
test.each([
  'UTC',
  'Europe/Berlin',
  'America/New_York',
  'Australia/Sydney',
  'America/Santiago',
  'Asia/Kathmandu',
])('a year of ticks in %s agrees with an independent library', (timezone) => {
  const [fromMs, untilMs] = [Date.UTC(2027, 0, 1), Date.UTC(2028, 0, 1)];
  for (const cron of [
    '0 9 * * 0',
    '30 1 * * 0',
    '30 2 * * 0',
    '0 0 1,30 * *',
    '0 18 L * *',
    '0 8 13 * 5',
    '0 7 * * 1#2',
  ]) {
    const ours = [];
    for (let ms = fromMs; (ms = nextOccurrence({ cron, timezone }, ms)) <= untilMs;) ours.push(new Date(ms));
    const theirs = CronExpressionParser.parse(cron, { tz: timezone, currentDate: fromMs, endDate: untilMs });
    // Where 02:30 is skipped, cron-parser gives 03:30, and a reminder ticks as the clocks jump.
    const expected = Array.from(
      theirs,
      (date) => new Date(date.getTime() - (date.getHours() === 3 ? 30 * MINUTE_MS : 0)),
    );
    expect([cron, ours]).toEqual([cron, expected]);
  }
});
