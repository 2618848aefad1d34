import type { Chart } from '@vertep/core';

/** A machine of XState 5, as `createMachine` gives it. */
export interface XStateMachine {
  readonly id: string;
  getInitialSnapshot(scope: never, input: never): { value: unknown; context: unknown };
  transition(snapshot: never, event: never, scope: never): unknown;
}

/** The type of a machine's snapshots. */
export type SnapshotOf<Machine extends XStateMachine> = ReturnType<Machine['getInitialSnapshot']>;

/** The dotted paths of the states that a type of state value names. */
type PathsIn<Value> = Value extends string
  ? Value
  : string extends keyof Value
    ? string
    : { [Key in keyof Value & string]-?: Key | `${Key}.${PathsIn<NonNullable<Value[Key]>>}` }[keyof Value &
        string];

type PayloadOf<Fields> = [keyof Fields] extends [never]
  ? undefined
  : {} extends Fields
    ? Fields | undefined
    : Fields;

type Payloads<Event> = [Event] extends [{ type: string }]
  ? { [Each in Event as Each['type']]: PayloadOf<Omit<Each, 'type'>> }
  : never;

/** The chart of a machine. `node.host` takes the types of its states, events, context, input and output from it. */
export type XStateChart<Machine extends XStateMachine> = Chart & {
  /** For the compiler only. It is never set. */
  readonly '~types'?: {
    states: PathsIn<SnapshotOf<Machine>['value']> | '(machine)';
    payloads: Payloads<Parameters<Machine['transition']>[1]>;
    data: SnapshotOf<Machine>['context'];
    input: Parameters<Machine['getInitialSnapshot']>[1];
    output: Extract<SnapshotOf<Machine>, { status: 'done' }> extends { output: infer Output }
      ? Output
      : unknown;
  };
};
