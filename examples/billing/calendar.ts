import { DateTime } from 'luxon';

/** When a subscription's months start. */
export interface Cycle {
  zone: string;
  /** When the trial ended. */
  anchorMs: number;
}

/**
 * Midnight, in the customer's zone, on the day that a month of the subscription starts. It counts from the anchor,
 * so a subscription of 31 January renews on 28 February and then on 31 March.
 */
export function monthStart({ zone, anchorMs }: Cycle, month: number): number {
  return DateTime.fromMillis(anchorMs, { zone }).plus({ months: month }).startOf('day').toMillis();
}

/** The calendar days between two times. A day on which the clocks change counts as one. */
export function daysBetween(zone: string, fromMs: number, toMs: number): number {
  const day = (ms: number) => DateTime.fromMillis(ms, { zone }).startOf('day');
  return day(toMs).diff(day(fromMs), 'days').days;
}
