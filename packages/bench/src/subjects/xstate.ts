import type { XStateMachine } from 'vertep/types';
import { REGIONS } from './charts.js';
import { loadPeer } from './peers.js';

/** An event of the machines here. */
export interface XEvent {
  type: string;
  by?: number;
}

/** An XState snapshot. */
export interface XSnapshot {
  value: unknown;
  context: { count?: number };
}

/** An XState actor. */
export interface XActor {
  start(): XActor;
  send(event: XEvent): void;
  getSnapshot(): XSnapshot;
  getPersistedSnapshot(): unknown;
}

interface CounterInput {
  context: { count: number };
  event: { by: number };
}

interface XState {
  createMachine(config: object): XStateMachine;
  createActor(machine: object): XActor;
  assign(assignment: Record<string, (input: CounterInput) => unknown>): unknown;
  initialTransition(machine: object): [XSnapshot, unknown];
  transition(machine: object, snapshot: XSnapshot, event: XEvent): [XSnapshot, unknown];
}

/** The part of XState that the cases use. */
export const xstate = loadPeer<XState>('xstate');

/** The event that `counterMachine` counts. */
export const X_ADD: XEvent = { type: 'add', by: 1 };

/** The same chart as `COUNTER`. */
export const counterMachine = xstate.createMachine({
  context: { count: 0 },
  initial: 'counting',
  states: {
    counting: {
      on: {
        add: {
          guard: ({ event }: CounterInput) => event.by > 0,
          actions: xstate.assign({ count: ({ context, event }) => context.count + event.by }),
        },
      },
    },
  },
});

const toggle = { initial: 'off', states: { off: { on: { flip: 'on' } }, on: { on: { flip: 'off' } } } };

/** The same chart as `TOGGLE`. */
export const toggleMachine = xstate.createMachine(toggle);

/** The same chart as `PARALLEL`, whose `<parallel>` is the root here. */
export const parallelMachine = xstate.createMachine({
  type: 'parallel',
  states: Object.fromEntries(REGIONS.map((name) => [name, { initial: 'inner', states: { inner: toggle } }])),
});
