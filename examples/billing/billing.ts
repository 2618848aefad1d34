import { setup } from 'vertep';
import { z } from 'zod';
import { daysBetween, monthStart } from './calendar.js';
import type { Gateway } from './gateway.js';
import { PRICES, type Plan, format, prorate } from './money.js';

export const SUBSCRIPTION = 'urn:billing:subscription';
export const MAILER = 'urn:billing:mailer';
export const DAY_MS = 86_400_000;

/** The data, events and functions that every version of the subscription has. */
export function billing(gateway: Gateway) {
  return setup({
    data: () => ({
      zone: 'UTC',
      plan: 'basic' as Plan,
      anchorMs: 0,
      /** How many months have been invoiced. */
      months: 0,
      /** What the customer owes, in cents. Below zero it is credit. */
      balance: 0,
      declines: 0,
      invoices: [] as { atMs: number; cents: number }[],
    }),
    events: {
      changePlan: z.enum(['basic', 'pro']),
      transferReceived: z.object({ cents: z.int().positive() }),
      cancel: z.undefined(),
      statement: z.undefined(),
    },
    replies: { statement: z.string() },
    guards: {
      settled: ({ data }) => data.balance <= 0,
      declined: ({ event }) => event.data === 'declined',
      outOfPatience: ({ data }) => data.declines > 3,
    },
    actions: {
      endTrial: ({ data, now }) => {
        data.anchorMs = now;
      },
      invoice: ({ data, now }) => {
        data.months++;
        data.declines = 0;
        data.balance += PRICES[data.plan];
        data.invoices.push({ atMs: now, cents: PRICES[data.plan] });
      },
      changePlan: ({ data, event, now }) => {
        if (event.name !== 'changePlan') return;
        if (data.months > 0) {
          const [start, end] = [monthStart(data, data.months - 1), monthStart(data, data.months)];
          const used = daysBetween(data.zone, start, now);
          const left = Math.max(0, daysBetween(data.zone, now, end));
          data.balance += prorate(data.plan, event.data, used, left);
        }
        data.plan = event.data;
      },
      credit: ({ data, event }) => {
        if (event.name === 'transferReceived') data.balance -= event.data.cents;
      },
      clearBalance: ({ data }) => {
        data.balance = 0;
      },
      remind: ({ data, self, send }) => {
        data.declines++;
        send(MAILER, { name: 'paymentFailed', data: { customer: self, owed: format(data.balance) } });
      },
      tellBalance: ({ data, reply }) => reply(format(data.balance)),
    },
    values: {
      renewal: ({ data }) => monthStart(data, data.months),
      // After 1, 3 and 5 days.
      nextAttempt: ({ data, now }) => now + (2 * data.declines - 1) * DAY_MS,
    },
    jobs: {
      charge: ({ customer, cents }: { customer: string; cents: number }, { idempotencyKey }) =>
        gateway.charge(customer, cents, idempotencyKey),
    },
  });
}
