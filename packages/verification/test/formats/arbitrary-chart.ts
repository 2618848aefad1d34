import type { Action, Chart, StateNode } from '@vertep/core';
import fc, { type Arbitrary } from 'fast-check';

/** The strings that a format has to carry. */
export interface Alphabet {
  /** Ids and event names: no white space. */
  word: Arbitrary<string>;
  /** Attribute values. */
  text: Arbitrary<string>;
  /** Scripts and inline content. */
  body: Arbitrary<string>;
}

type Model = Record<string, Arbitrary<unknown>>;

const list = <T>(item: Arbitrary<T>, maxLength = 2) => fc.array(item, { maxLength });
const record = (model: Model) => fc.record(model, { noNullPrototype: true });
const optional = (model: Model) => fc.record(model, { requiredKeys: [], noNullPrototype: true });
const either = (model: Model) =>
  fc.oneof(...Object.entries(model).map(([key, value]) => record({ [key]: value })));
const maybe = (model: Model) => fc.oneof(record({}), either(model));
const merge = (...parts: Arbitrary<object>[]) => fc.tuple(...parts).map((all) => Object.assign({}, ...all));
const is = (fields: object) => fc.constant(fields);
const duration = fc.constantFrom('250', '1.5s', '10min');

function partsOf({ word, text, body }: Alphabet) {
  const params = list(merge(record({ name: word }), either({ expr: text, location: text })), 3);
  const content = maybe({ expr: text, text: body });
  const doneData = fc.oneof(record({ params }), record({ params: is([]), content }));
  const payload = fc.oneof(record({ params, namelist: list(word) }), merge(doneData, is({ namelist: [] })));
  const event = either({ event: word, eventExpr: text });
  const script = record({ kind: fc.constant('script'), source: body });
  const send = merge(
    is({ kind: 'send' }),
    event,
    maybe({ target: text, targetExpr: text }),
    maybe({ type: text, typeExpr: text }),
    maybe({ id: word, idLocation: text }),
    maybe({ delay: duration, delayExpr: text }),
    payload,
  );
  const reminder = fc.oneof(
    is({ cancel: true }),
    record({ cancel: fc.constant(false), event: word, period: duration }),
    record({
      cancel: fc.constant(false),
      event: word,
      cron: fc.constant('0 9 * * *'),
      timezone: fc.constant('UTC'),
    }),
  );
  const simple = fc.oneof(
    merge(is({ kind: 'raise' }), record({ event: word })),
    merge(is({ kind: 'log' }), optional({ label: text, expr: text })),
    merge(is({ kind: 'assign' }), record({ location: text }), maybe({ expr: text, content: body })),
    merge(is({ kind: 'cancel' }), either({ sendId: word, sendIdExpr: text })),
    merge(is({ kind: 'migrate' }), record({ to: word, migration: word })),
    merge(is({ kind: 'reminder' }), record({ name: word }), reminder),
    script,
    send,
  );
  const around = (actions: Arbitrary<unknown>): Arbitrary<Action[]> => {
    const guarded = fc.array(record({ cond: text, actions }), { minLength: 1, maxLength: 3 });
    const branches = fc.tuple(guarded, list(record({ actions }), 1)).map((all) => all.flat());
    const loop = merge(record({ array: text, item: word, actions }), maybe({ index: word }));
    return list(
      fc.oneof(
        simple,
        simple,
        merge(is({ kind: 'if' }), record({ branches })),
        merge(is({ kind: 'foreach' }), loop),
      ),
    );
  };
  const data = list(merge(record({ id: word }), maybe({ expr: text, content: body })));
  const request = merge(
    event,
    either({ target: text, targetExpr: text }),
    optional({ type: text, timeout: duration }),
    payload,
  );
  const invoke = merge(
    either({ type: word, typeExpr: text }),
    maybe({ idLocation: text }),
    record({ namelist: list(word), params, autoforward: fc.boolean() }),
    optional({
      finalize: list(simple),
      restart: fc.constantFrom('never', 'on-failure', 'always'),
      restartLimit: fc.nat(9),
      restartWindow: duration,
      restartBackoff: duration,
    }),
  );
  return { actions: around(around(list(simple))), data, doneData, invoke, request, script };
}

/** Valid charts that use every part of the model. They are for formats, and are not meant to run. */
export function arbitraryChart(alphabet: Alphabet): Arbitrary<Chart> {
  const { word, text } = alphabet;
  const parts = partsOf(alphabet);
  const { actions, data } = parts;
  const empty = {
    defer: [],
    data: [],
    onEntry: [],
    onExit: [],
    transitions: [],
    invokes: [],
    requests: [],
    states: [],
  };

  const chartOver = (ids: string[], child?: Arbitrary<Chart>): Arbitrary<Chart> => {
    const [compound, first, history, parallel, left, right, final] = ids;
    const target = fc.constantFrom(...ids);
    const transition = merge(
      record({ type: fc.constantFrom('external', 'internal'), actions }),
      record({ targets: fc.oneof(list(target, 1), is([right, left])) }),
      fc.oneof(
        merge(record({ events: fc.array(word, { minLength: 1, maxLength: 2 }) }), maybe({ cond: text })),
        record({ events: fc.constantFrom(['go'], []), cond: text }),
      ),
    );
    const source = child
      ? merge(is({ type: 'scxml', typeExpr: undefined }), record({ chart: child }))
      : record({});
    const blocks = record({ onEntry: list(actions), onExit: list(actions) });
    const active = merge(
      blocks,
      record({
        defer: list(word),
        data,
        transitions: list(transition, 4),
        requests: list(
          merge(parts.request, optional({ reply: target, onTimeout: target, onError: target })),
          1,
        ),
        invokes: list(merge(parts.invoke, fc.oneof(source, maybe({ src: word, srcExpr: text }))), 1),
      }),
    );
    const state = (kind: StateNode['kind'], id: string, ...rest: Arbitrary<object>[]) =>
      merge(is({ kind, id, ...empty }), ...rest);
    const entry = record({ targets: is([first]), actions });
    const fallback = fc.tuple(merge(is({ events: [], type: 'external' }), entry));
    const inner = fc.tuple(
      state('state', first, active),
      state(
        'history',
        history,
        record({ transitions: fallback }),
        record({ depth: fc.constantFrom('shallow', 'deep') }),
      ),
    );
    const states = fc.tuple(
      state('state', compound, active, maybe({ initial: entry }), record({ states: inner })),
      state('parallel', parallel, record({ states: fc.tuple(state('state', left), state('state', right)) })),
      state('final', final, blocks, maybe({ doneData: parts.doneData })),
    );
    return merge(
      is({ datamodel: 'ecmascript' }),
      record({
        binding: fc.constantFrom('early', 'late'),
        initial: list(target, 1),
        data,
        scripts: list(parts.script),
        states,
      }),
      optional({ name: word, unhandled: fc.constantFrom('discard', 'dead-letter', 'error') }),
    );
  };

  const ids = fc.uniqueArray(word, { minLength: 7, maxLength: 7 });
  const leaf = ids.chain((chosen) => chartOver(chosen));
  // Through JSON, to drop undefined keys and to unshare the constants.
  return ids.chain((chosen) => chartOver(chosen, leaf)).map((chart) => JSON.parse(JSON.stringify(chart)));
}
