// Compiled by define-chart.test.ts, never run. An `@ts-expect-error` with no error under it fails that test.
import type { Chart } from '@vertep/core';
import { type ChartDefinition, defineChart, type TypedChart } from '../../src/index.js';

type Same<A, B> = [A, B] extends [B, A] ? true : false;
type Names<T extends TypedChart> = NonNullable<T['~types']>;

export const order = defineChart({
  initial: 'open',
  data: { count: 0, items: [], seen: {}, rates: { content: { codes: ['a'] } } },
  states: {
    open: {
      initial: 'empty',
      defer: ['audit.*'],
      entry: [{ assign: { count: 'count + 1' } }, { send: { event: 'x', params: { n: 1 } } }],
      on: { 'pay settle': [{ cond: 'count > 0', target: 'paid' }, 'empty'], noise: null },
      states: { empty: { after: { '1h': 'paid' } }, full: null },
    },
    paid: {
      request: { event: 'ship', target: 'urn:x', reply: 'left' },
      invoke: ['a.yaml', { chart: { states: { inner: { on: { poke: 'inner' } } } } }],
      type: 'parallel',
      states: [
        { id: 'left', transitions: [{ event: 'back', target: ['left', 'right'] }] },
        { id: 'right' },
        {},
      ],
    },
  },
});

export const plain: Chart = order;
type States = 'open' | 'empty' | 'full' | 'paid' | 'left' | 'right';
type Events = 'pay' | 'settle' | 'noise' | 'back' | 'audit' | `audit.${string}`;
export const states: Same<Names<typeof order>['states'], States> = true;
export const events: Same<Names<typeof order>['events'], Events> = true;

declare const unknownToTheCompiler: ChartDefinition;
export const loose = defineChart(unknownToTheCompiler);
export const anyName: Same<Names<typeof loose>, { states: string; events: string }> = true;

// @ts-expect-error no such initial state
defineChart({ initial: 'b', states: { a: {} } });
// @ts-expect-error no such target
defineChart({ states: { a: { on: { go: 'b' } } } });
// @ts-expect-error no such target in the long form, further down
defineChart({ states: { a: { states: { b: { on: { go: [{ target: ['a', 'c'] }] } } } } } });
// @ts-expect-error no such target in a listed state
defineChart({ states: [{ id: 'a', always: 'b' }] });
// @ts-expect-error the initial state is not inside its parent
defineChart({ states: { a: { initial: 'c', states: { b: {} } }, c: {} } });
// @ts-expect-error no such target of a timer
defineChart({ states: { a: { after: { '1s': 'b' } } } });
// @ts-expect-error no such target of a reply
defineChart({ states: { a: { request: { event: 'e', target: 'urn:x', reply: 'b' } } } });
// @ts-expect-error an invoked chart cannot name a state of its parent
defineChart({ states: { a: { invoke: { chart: { states: { b: { on: { go: 'a' } } } } } } } });
// @ts-expect-error a misspelt key of a state
defineChart({ states: { a: { type: 'state', entri: [] } } });
// @ts-expect-error a misspelt key of a transition
defineChart({ states: { a: { on: { go: { target: 'a', guard: 'x' } } } } });
// @ts-expect-error no states
defineChart({ name: 'a' });
