import { billing } from './billing.js';
import type { Gateway } from './gateway.js';

/** A trial, and then a charge each month. A card that is declined four times ends the subscription. */
export const subscription = (gateway: Gateway) =>
  billing(gateway).chart({
    states: {
      open: {
        on: {
          changePlan: { actions: 'changePlan' },
          transferReceived: { actions: 'credit' },
          statement: { actions: 'tellBalance' },
          cancel: 'ended',
        },
        states: {
          trial: { after: { '14d': { target: 'due', actions: ['endTrial', 'invoice'] } } },
          due: { always: [{ cond: 'settled', target: 'active' }, 'charging'] },
          charging: {
            // The balance must hold still while the gateway has it.
            defer: ['changePlan', 'transferReceived', 'cancel'],
            invoke: {
              job: 'charge',
              input: ({ data, self }) => ({ customer: self, cents: data.balance }),
              retry: { maxAttempts: 100, backoffMs: 1000 },
              onDone: [
                { cond: 'declined', target: 'pastDue' },
                { target: 'active', actions: 'clearBalance' },
              ],
              onError: 'pastDue',
            },
          },
          active: {
            after: [{ at: 'renewal', target: 'due', actions: 'invoice' }],
          },
          pastDue: {
            entry: 'remind',
            always: [
              { cond: 'settled', target: 'active' },
              { cond: 'outOfPatience', target: 'ended' },
            ],
            after: [{ at: 'nextAttempt', target: 'due' }],
          },
        },
      },
      ended: { type: 'final' },
    },
  });
