import type { Action, Chart, StateNode, Transition } from '@vertep/core';

export const chart = (states: StateNode[], rest: Partial<Chart> = {}): Chart => ({
  datamodel: 'ecmascript',
  binding: 'early',
  initial: [],
  data: [],
  scripts: [],
  states,
  ...rest,
});

export const state = (id: string, rest: Partial<StateNode> = {}): StateNode => ({
  kind: 'state',
  id,
  defer: [],
  data: [],
  onEntry: [],
  onExit: [],
  transitions: [],
  invokes: [],
  requests: [],
  states: [],
  ...rest,
});

export const on = (events: string, target: string, actions: Action[] = []): Transition => ({
  events: events.split(' '),
  targets: [target],
  type: 'external',
  actions,
});

export const MINIMAL = chart([state('only')]);

export const ORDER = chart(
  [
    state('open', {
      transitions: [
        on('pay', 'paid', [{ kind: 'send', event: 'ship', delay: '200ms', namelist: [], params: [] }]),
      ],
    }),
    state('paid', { transitions: [on('ship', 'shipped')] }),
    state('shipped'),
  ],
  { initial: ['open'] },
);

/** Has an invoked chart that shares an id with its parent, odd ids, and every character that needs an escape. */
export const AWKWARD = chart(
  [
    state('a/transition.0', {
      onEntry: [[], [{ kind: 'log', label: 'tab\t"quote" \\ \b\f\0\x7f\né😀' }]],
      transitions: [on('z a z', 'ünï<code>')],
    }),
    state('ünï<code>', {
      invokes: [
        {
          namelist: [],
          autoforward: true,
          params: [],
          finalize: [],
          restartLimit: 0,
          chart: chart([state('ünï<code>', { kind: 'final', doneData: { params: [], content: {} } })]),
        },
      ],
    }),
  ],
  { name: '', data: [{ id: '__proto__', content: '{"a":1}' }] },
);
