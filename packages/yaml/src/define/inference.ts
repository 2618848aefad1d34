import type { ChartDefinition, DefaultEntry, InvokeDefinition, StateDefinition } from './definition.js';

type Get<T, Key extends string> = T extends Record<Key, infer Value> ? Value : never;
type ItemOf<T> = T extends readonly (infer Item)[] ? Item : T;
type KeysOf<T> = T extends object ? `${keyof T & (string | number)}` : never;
type Words<Text> = Text extends `${infer First} ${infer Rest}` ? First | Words<Rest> : Text;

type Children<States> = States extends readonly (infer State)[] ? State : States[keyof States];
type ChildIds<States> = States extends readonly (infer State)[] ? Get<State, 'id'> & string : KeysOf<States>;

/** The ids of the states inside a chart or a state. Plain `string` if they are not known to the compiler. */
export type StateIds<Parent> = Parent extends { states: infer States }
  ? string extends ChildIds<States>
    ? string
    : ChildIds<States> | StateIds<Children<States>>
  : never;

type Descriptors<State> =
  | KeysOf<Get<State, 'on'>>
  | ItemOf<Get<State, 'defer'>>
  | ItemOf<Get<ItemOf<Get<State, 'transitions'>>, 'event'>>;

type Matching<Descriptor> = Descriptor extends '*'
  ? string
  : Descriptor extends `${infer Prefix}.*`
    ? Prefix | `${Prefix}.${string}`
    : Descriptor & string;

/** The events that the states inside a chart or a state handle or defer. */
export type EventNames<Parent> = Parent extends { states: infer States }
  ? string extends ChildIds<States>
    ? string
    : Matching<Words<Descriptors<Children<States>>>> | EventNames<Children<States>>
  : never;

/** What a definition must be, given the states that it has. */
export type CheckedChart<Definition> =
  string extends StateIds<Definition>
    ? ChartDefinition
    : Omit<ChartDefinition<StateIds<Definition>>, 'states'> & {
        states: Definition extends { states: infer States }
          ? CheckedStates<States, StateIds<Definition>>
          : object;
      };

type CheckedStates<States, Id extends string> = {
  [Key in keyof States]: CheckedState<
    States[Key],
    Id,
    States extends readonly unknown[] ? { id?: string } : unknown
  >;
};

type CheckedState<State, Id extends string, Extra> = State extends object
  ? Omit<StateDefinition<Id>, 'initial' | 'invoke' | 'states'> &
      Extra & {
        initial?: DefaultEntry<StateIds<State>>;
        invoke?: State extends { invoke: infer Invokes } ? CheckedInvokes<Invokes, Id> : never;
        states?: State extends { states: infer States } ? CheckedStates<States, Id> : never;
      }
  : null;

type CheckedInvokes<Invokes, Id extends string> = Invokes extends readonly unknown[]
  ? { [Index in keyof Invokes]: CheckedInvokes<Invokes[Index], Id> }
  : Invokes extends { chart: infer Child }
    ? Omit<InvokeDefinition<Id>, 'chart'> & { chart: CheckedChart<Child> }
    : string | InvokeDefinition<Id>;
