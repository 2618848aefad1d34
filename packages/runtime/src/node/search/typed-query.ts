import type { Scalar } from '@vertep/store';
import type { Comparison, FindQuery, FoundActor } from './query.js';

/** What a variable of this type can be compared with. One whose type is unknown takes any value. */
type Operand<Value> = unknown extends Value
  ? Scalar | null
  : Extract<Value, Scalar> | (Extract<Value, null | undefined> extends never ? never : null);

/** The variables whose values can have an order. */
type Sortable<Data> = {
  [Name in keyof Data & string]: [NonNullable<Operand<Data[Name]>>] extends [never] ? never : Name;
}[keyof Data & string];

/** `Where`, for a chart's own variables and their types. */
export type HostedWhere<Data> = {
  readonly [Name in keyof Data & string]?: Operand<Data[Name]> | Comparison<Operand<Data[Name]>>;
};

/** What selects among the actors of a hosted type. */
export interface HostedQuery<
  Id extends string,
  Data = Record<string, unknown>,
  Name extends keyof Data & string = keyof Data & string,
> extends Omit<FindQuery, 'type' | 'where'> {
  inState?: Id | undefined;
  where?: HostedWhere<Data> | undefined;
  orderBy?: Sortable<Data> | undefined;
  select?: readonly Name[] | undefined;
}

/** An actor of a hosted type that `find` selected, with the variables that `select` named. */
export type HostedFound<Id extends string, Data, Name extends keyof Data> = Omit<
  FoundActor,
  'data' | 'configuration' | 'states'
> & { configuration: Id[]; states: Id[] } & ([Name] extends [never] ? unknown : { data: Pick<Data, Name> });
