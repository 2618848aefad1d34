// Charts that leave something of every kind waiting in a store. They mean the same under all rules.
import type { ChartDefinition } from 'vertep';

/** The type of the charts with this name. */
export const typeOf = (name: string): string => `https://example.org/charts/${name}`;

/** The worker whose jobs are cut off. */
export const WORKER = 'urn:example:payments';
/** The actor kind whose invocation is cut off. */
export const FUNCTION = 'render';
/** The scheme, and the transport, of the sends that cannot be delivered yet. */
export const QUEUE = 'queue';

const counter: ChartDefinition = {
  data: { count: 0, name: "''", open: true, since: null, nested: '({ lines: [] })' },
  states: {
    counting: {
      on: {
        add: { actions: { assign: { count: 'count + 1' } } },
        note: {
          actions: {
            script:
              'name = _event.data.name; open = !open; since = new Date(); nested.lines.push(_event.data)',
          },
        },
      },
    },
  },
};

const desk: ChartDefinition = {
  data: { taken: '[]' },
  states: {
    busy: { defer: 'file', on: { free: 'idle', spin: 'spinning' } },
    idle: { on: { file: { actions: { script: 'taken.push(_event.data)' } }, stamp: {}, close: 'closed' } },
    spinning: { always: 'spinning' },
    closed: { type: 'final' },
  },
};

const clock: ChartDefinition = {
  data: { polls: 0, bills: 0 },
  states: {
    trial: {
      entry: [
        { send: { event: 'end', id: 'end', delay: '2d' } },
        { send: { event: 'nudge', id: 'nudge', delay: '1d' } },
        { reminder: { event: 'poll', period: '4h' } },
        { reminder: { event: 'bill', cron: '0 9 * * *', timezone: 'Europe/Berlin' } },
      ],
      on: {
        poll: { actions: { assign: { polls: 'polls + 1' } } },
        bill: { actions: { assign: { bills: 'bills + 1' } } },
        mute: { actions: { cancel: 'nudge' } },
        end: 'ended',
      },
    },
    ended: { type: 'final' },
  },
};

const pricer: ChartDefinition = {
  data: { waiting: '[]' },
  states: {
    listening: {
      on: {
        'price.get': { actions: { script: 'waiting.push(_event.correlationid)' } },
        'price.set': {
          actions: { send: { event: 'vt:reply', targetExpr: 'waiting.shift()', contentExpr: '_event.data' } },
        },
      },
    },
  },
};

const keep = { assign: { result: '_event.data' } };
const price = { target: `${typeOf('pricer')}/p`, event: 'price.get', onTimeout: 'late' };
const child: ChartDefinition = {
  data: { steps: 0 },
  states: {
    picking: {
      entry: { send: { event: 'picked', delay: '1d' } },
      on: { step: { actions: { assign: { steps: 'steps + 1' } } }, picked: 'packed' },
    },
    packed: { type: 'final', doneData: { params: { steps: 'steps' } } },
  },
};

const caller: ChartDefinition = {
  data: { result: null },
  states: {
    ready: {
      on: {
        quote: 'quoting',
        hurry: 'hurrying',
        charge: 'charging',
        render: 'rendering',
        pack: 'packing',
        notify: { actions: { send: { event: 'notice', target: WORKER, contentExpr: '_event.data' } } },
        publish: {
          actions: { send: { event: 'news', target: `${QUEUE}:news`, contentExpr: '_event.data' } },
        },
        stray: { actions: { send: { event: 'lost', target: 'urn:example:nobody' } } },
        'vt:reply error.communication': {},
      },
    },
    quoting: {
      request: { ...price, timeout: '30d' },
      on: { 'vt:reply': { target: 'served', actions: keep } },
    },
    hurrying: { request: { ...price, timeout: '1min' } },
    charging: {
      request: { target: WORKER, event: 'charge', params: { cents: 1250 } },
      on: { 'vt:reply': { target: 'served', actions: keep } },
    },
    rendering: {
      invoke: { id: 'page', type: FUNCTION, params: { title: "'Invoice'" } },
      on: { 'done.invoke.page': { target: 'served', actions: keep } },
    },
    packing: {
      invoke: { id: 'warehouse', chart: child },
      on: {
        step: { actions: { send: { event: 'step', target: '#_warehouse' } } },
        'done.invoke.warehouse': { target: 'served', actions: keep },
      },
    },
    late: {},
    served: {},
  },
};

/** The second version renames the state `trial` to `evaluating`, and counts in cents. */
export function planChart(version: 1 | 2): ChartDefinition {
  return {
    script: 'const VAT = 19; const gross = (net) => net + (net * VAT) / 100;',
    data: { price: version === 1 ? 10 : 1000, charged: 0 },
    states: {
      [version === 1 ? 'trial' : 'evaluating']: {
        after: { '1h': { actions: { assign: { price: 'price * 2' } } }, '2d': 'paying' },
      },
      paying: { entry: { assign: { charged: 'gross(price)' } } },
    },
  };
}

/** By the name of their type. */
export const OFFICE_CHARTS: Record<string, ChartDefinition> = { counter, desk, clock, pricer, caller };
