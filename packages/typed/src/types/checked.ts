import type { ValueNames } from './actions.js';
import type { Definition, DelayKey, OtherInvoke, State, UntypedKey } from './definition.js';
import type { Descriptor } from './events.js';
import type { Declared, NotAPromise } from './functions.js';
import type { Paths } from './state-ids.js';

// Each type here takes a part of a definition as it is `Written`, and gives what must stand there instead. No part
// is a union of shapes, so the compiler reports a mistake at its own place, and in few words.

type List = readonly unknown[];
type Returning<Value> = (scope: never) => Value;
type Refused<Key, Why extends string> = `${Key & (string | number)} ${Why}`;

type Synchronous<Written, Result> =
  Written extends Returning<Result>
    ? Written
    : Written extends Returning<PromiseLike<unknown>>
      ? 'a function that is not async; do what takes time in a job'
      : (scope: never) => Result;

/**
 * A name, a function, or a list of them. A name that is computed is checked when the chart is built.
 * An error does not list the `.child` and `#path` forms of targets.
 */
type Named<Written, Name, Result = unknown> = Written extends string
  ? string extends Written
    ? string
    : Written extends Name
      ? Written
      : Exclude<Name, `${'#' | '.'}${string}`>
  : Written extends List
    ? { [Index in keyof Written]: Named<Written[Index], Name, Result> }
    : Written extends Returning<unknown>
      ? Synchronous<Written, Result>
      : unknown;

type Transitions<D extends Declared, Written, Target, Extra = never> = Written extends string
  ? Named<Written, Target>
  : Written extends List
    ? { [Index in keyof Written]: Transitions<D, Written[Index], Target, Extra> }
    : {
        [Key in keyof Written]: Key extends 'target'
          ? Named<Written[Key], Target>
          : Key extends 'cond'
            ? Named<Written[Key], D['guards'], boolean>
            : Key extends 'actions'
              ? Named<Written[Key], D['actions'], NotAPromise>
              : Key extends Extract<Extra, 'at'>
                ? Named<Written[Key], ValueNames<D, Date | number>, Date | number>
                : Key extends 'type' | Extra
                  ? unknown
                  : Refused<Key, 'is not a key of a transition'>;
      };

/** Transitions by event or by delay. */
type Keyed<D extends Declared, Written, Target, Allowed, Why extends string> = {
  [Key in keyof Written]: `${Key & (string | number)}` extends Allowed
    ? Transitions<D, Written[Key], Target>
    : string extends Key
      ? unknown
      : Refused<Key, Why>;
};

type InputOf<D extends Declared, Invoke> = Invoke extends { job: infer Name extends keyof D['jobs'] }
  ? D['jobs'][Name] extends (input: infer Input, ...rest: never) => unknown
    ? Input
    : never
  : unknown;

type JobName<D extends Declared, Invoke, Name> = Name extends keyof D['jobs']
  ? Invoke extends { input: unknown }
    ? Name
    : undefined extends InputOf<D, Invoke>
      ? Name
      : Refused<Name, 'needs an input'>
  : keyof D['jobs'];

type Invokes<D extends Declared, Written, Target> = Written extends List
  ? { [Index in keyof Written]: Invokes<D, Written[Index], Target> }
  : {
      [Key in keyof Written]: Key extends 'job'
        ? JobName<D, Written, Written[Key]>
        : Key extends 'onDone' | 'onError'
          ? Transitions<D, Written[Key], Target>
          : Key extends 'input'
            ? Written[Key] extends Returning<unknown>
              ? (scope: never) => InputOf<D, Written>
              : InputOf<D, Written>
            : Key extends keyof OtherInvoke<D, string>
              ? unknown
              : Refused<Key, 'is not a key of an invoke'>;
    };

type Requests<Written, Target> = Written extends List
  ? { [Index in keyof Written]: Requests<Written[Index], Target> }
  : {
      [Key in keyof Written]: Key extends 'reply' | 'onTimeout' | 'onError'
        ? Named<Written[Key], Target>
        : unknown;
    };

/** `Part` is what the state has under the key in question. */
interface StateParts<D extends Declared, Written, Part, Target> {
  type: State<D, string>['type'];
  on: Keyed<D, Part, Target, Descriptor<D['events']> | UntypedKey, 'is not a declared event'>;
  after: Part extends List
    ? Transitions<D, Part, Target, 'at' | 'delay' | 'delayExpr' | 'event'>
    : Keyed<D, Part, Target, DelayKey, 'is not a delay such as 500ms, 30s, 10min, 2h or 7d'>;
  always: Transitions<D, Part, Target>;
  transitions: Transitions<D, Part, Target, 'event'>;
  entry: Named<Part, D['actions'], NotAPromise>;
  exit: Named<Part, D['actions'], NotAPromise>;
  invoke: Invokes<D, Part, Target>;
  request: Requests<Part, Target>;
  initial: Transitions<D, Part, Paths<Written>>;
  default: Transitions<D, Part, Target>;
  defer: Named<Part, Descriptor<D['events']> | UntypedKey>;
}

/** `Outer` is the paths of the states beside this one and beside its ancestors. */
type Parent<D extends Declared, Written, Outer, Id extends string, Allowed> = {
  [Key in keyof Written]: Key extends Allowed
    ? Key extends 'states'
      ? Children<D, Written[Key], Outer | Paths<Written>, Id>
      : Key extends keyof StateParts<D, unknown, unknown, never>
        ? StateParts<D, Written, Written[Key], Outer | Paths<Written> | `.${Paths<Written>}` | `#${Id}`>[Key]
        : unknown
    : Refused<Key, 'is not a key that can stand here'>;
};

type Children<D extends Declared, States, Outer, Id extends string> = States extends List
  ? unknown
  : { [Key in keyof States]: Parent<D, States[Key], Outer, Id, keyof State<D, string>> };

/** What a definition must be, given the states that it has. */
export type Checked<D extends Declared, Written> = Parent<
  D,
  Written,
  never,
  Paths<Written>,
  keyof Definition<D, string>
>;
