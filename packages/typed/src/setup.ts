import { type SetupConfig, checkSetup } from './translation/config.js';
import { makeChart } from './translation/make-chart.js';
import type { Inputs, Outputs, Schemas } from './types/events.js';
import type { Declarations, Setup } from './types/setup.js';

/**
 * Declares the data, events and functions that charts are then written with. The compiler infers the rest from them.
 *
 * @example
 * const counter = setup({ data: () => ({ count: 0 }), events: { add: z.number() } }).chart({
 *   states: { counting: { on: { add: { actions: ({ data, event }) => (data.count += event.data) } } } },
 * });
 */
export function setup<
  Data extends object = {},
  Events extends Schemas = {},
  Replies extends Schemas = {},
  Guard extends string = never,
  Action extends string = never,
  Values extends object = {},
  Jobs extends object = {},
>(
  declarations: Declarations<Data, Events, Replies, Guard, Action, Values, Jobs>,
): Setup<
  {
    data: Data;
    events: Outputs<Events>;
    replies: Inputs<Replies>;
    guards: Guard;
    actions: Action;
    values: Values;
    jobs: Jobs;
  },
  Inputs<Events>,
  Outputs<Replies>
>;
export function setup(config: SetupConfig): { chart(definition: never): unknown } {
  checkSetup(config);
  return { chart: (definition) => makeChart(config, definition) };
}
