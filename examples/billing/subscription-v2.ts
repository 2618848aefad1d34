import { billing } from './billing.js';
import type { Gateway } from './gateway.js';

/** In this version a customer who does not pay is suspended, and comes back by paying. `pastDue` is now `dunning`. */
export const subscriptionV2 = (gateway: Gateway) =>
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
                { cond: 'declined', target: 'dunning' },
                { target: 'active', actions: 'clearBalance' },
              ],
              onError: 'dunning',
            },
          },
          active: {
            after: [{ at: 'renewal', target: 'due', actions: 'invoice' }],
          },
          dunning: {
            entry: 'remind',
            always: [
              { cond: 'settled', target: 'active' },
              { cond: 'outOfPatience', target: 'suspended' },
            ],
            after: [{ at: 'nextAttempt', target: 'due' }],
          },
          suspended: {
            always: {
              cond: 'settled',
              target: 'active',
              actions: ({ data, now }) => {
                // The time away is not billed: a whole month starts today.
                data.anchorMs = now;
                data.months = 1;
              },
            },
          },
        },
      },
      ended: { type: 'final' },
    },
  });

/** How an actor of the first version becomes one of this. */
export const fromFirstVersion = { renameStates: { 'open.pastDue': 'open.dunning' } };
