import * as v from 'valibot';
import { type Chart, setup } from 'vertep';

/** The guard and the assignment of `COUNTER`, as functions. Its schema checks each event too. */
export const TYPED_COUNTER: Chart = setup({
  data: () => ({ count: 0 }),
  events: { add: v.object({ by: v.number() }) },
}).chart({
  states: {
    counting: {
      on: {
        add: {
          cond: ({ event }) => event.data.by > 0,
          actions: ({ data, event }) => {
            data.count += event.data.by;
          },
        },
      },
    },
  },
});

const Message = v.object({ role: v.string(), text: v.string() });

/** It appends the data of each `say` to `messages`. */
export const TYPED_CONVERSATION: Chart = setup({
  data: () => ({ messages: [] as v.InferOutput<typeof Message>[] }),
  events: { say: Message },
}).chart({
  states: { talking: { on: { say: { actions: ({ data, event }) => data.messages.push(event.data) } } } },
});
