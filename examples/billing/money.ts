import { allocate, dinero, subtract, toDecimal, toSnapshot } from 'dinero.js';
import { EUR } from 'dinero.js/currencies';

/** What each plan costs a month, in cents. */
export const PRICES = { basic: 1000, pro: 2500 };

export type Plan = keyof typeof PRICES;

const euros = (cents: number) => dinero({ amount: cents, currency: EUR });

/** What a change of plan costs for the days that are left, in cents. A cheaper plan gives a negative amount. */
export function prorate(from: Plan, to: Plan, daysUsed: number, daysLeft: number): number {
  const unused = (plan: Plan) => allocate(euros(PRICES[plan]), [daysUsed, daysLeft])[1]!;
  return toSnapshot(subtract(unused(to), unused(from))).amount;
}

export function format(cents: number): string {
  return `€${toDecimal(euros(cents))}`;
}
