import {
  anonymousStateId,
  type Chart,
  type Invoke,
  type ReadResult,
  type StateNode,
  validate,
} from '@vertep/core';
import type { Tree } from '../tree/tree.js';
import { readActions, readBlocks } from './actions.js';
import { readPayload, readRequest } from './messages.js';
import type { Reading } from '../tree/reading.js';
import { loadChart, readData, readScript } from './sources.js';
import { checkHiddenTransitions, checkSharedTimers } from './timer-events.js';
import { readAfter, readInitial, readOutcomes, readTransitions } from './transitions.js';
import {
  choiceOf,
  entriesOf,
  expressionOf,
  type Fields,
  fieldsOf,
  flagOf,
  itemsOf,
  numberOf,
  required,
  textOf,
  wordsOf,
} from './values.js';

/** The values of an invoke's `type` for which its `src` is a chart. */
const CHART_TYPE = /^(scxml|http:\/\/www\.w3\.org\/TR\/scxml\/?)$/;

/** Reads and validates a whole chart. Throws a `ChartError` with the problems of both stages. */
export function readTree(reading: Reading, tree: Tree): ReadResult {
  const chart = readChart(reading, tree);
  const { datamodel, limits } = reading.options;
  const found = validate(chart, { datamodel, limits, locate: (node, field) => reading.locate(node, field) });
  // In a file, what has no line is in a chart from another file, which gave its warnings when it was read.
  reading.add(
    found.filter(({ line, severity }) => line > 0 || severity === 'error' || typeof tree.at === 'string'),
  );
  return { chart, warnings: reading.stopOnErrors() };
}

function readChart(reading: Reading, tree: Tree): Chart {
  const fields = fieldsOf(reading, tree, 'chart');
  const chart: Chart = {
    name: textOf(reading, fields.name),
    datamodel:
      choiceOf(reading, fields.datamodel, ['ecmascript', 'null'], 'unsupported-datamodel') ?? 'ecmascript',
    binding: choiceOf(reading, fields.binding, ['early', 'late']) ?? 'early',
    initial: wordsOf(reading, fields.initial),
    unhandled: choiceOf(reading, fields.unhandled, ['discard', 'dead-letter', 'error']),
    errors: choiceOf(reading, fields.errors, ['rollback', 'continue']),
    data: readData(reading, fields.data),
    scripts: itemsOf(fields.script).map((item) => readScript(reading, item)),
    states: readStates(reading, fields.states, []),
  };
  return reading.made(chart, tree.at, fields);
}

function readStates(reading: Reading, tree: Tree | undefined, parentPath: number[]): StateNode[] {
  if (tree?.kind === 'list') {
    return tree.items.map((item, index) => {
      const fields = fieldsOf(reading, item, 'listedState');
      return readState(reading, fields.id ?? item, fields, [...parentPath, index]);
    });
  }
  if (tree?.kind === 'mapping' && tree.reordered) {
    const message = 'JavaScript reorders keys that are whole numbers; list these states as `[{ id, … }]`';
    reading.error(tree.at, 'unordered-states', message);
  }
  return entriesOf(reading, tree, 'a mapping from ids to states').map(([id, value], index) =>
    readState(reading, id, { ...fieldsOf(reading, value, 'state'), id }, [...parentPath, index]),
  );
}

function readState(reading: Reading, { at }: Tree, fields: Fields<'listedState'>, path: number[]): StateNode {
  const id = textOf(reading, fields.id) ?? anonymousStateId(path);
  const kind = choiceOf(reading, fields.type, ['state', 'parallel', 'final', 'history']) ?? 'state';
  if (fields.default && kind !== 'history') {
    reading.error(
      fields.default.at,
      'misplaced-element',
      '`default` needs `type: history`; did you mean `initial`?',
    );
  }
  const timers = readAfter(reading, fields.after, id);
  const transitions = readTransitions(reading, fields);
  checkHiddenTransitions(reading, timers.events, transitions);
  const invokes = itemsOf(fields.invoke).map((tree) => ({
    tree,
    keys: tree.kind === 'scalar' ? { src: tree } : fieldsOf(reading, tree, 'invoke'),
  }));
  const outcomes = invokes.flatMap(({ keys }, index) => readOutcomes(reading, keys, index));
  const hasTimers = timers.start.length > 0;
  const state: StateNode = {
    kind,
    id,
    depth:
      choiceOf(reading, fields.depth, ['shallow', 'deep']) ?? (kind === 'history' ? 'shallow' : undefined),
    initial: fields.initial && readInitial(reading, fields.initial),
    defer: wordsOf(reading, fields.defer),
    data: readData(reading, fields.data),
    // Timers have blocks of their own, so that an error in the user's actions does not skip them.
    onEntry: [...readBlocks(reading, fields.entry), ...(hasTimers ? [timers.start] : [])],
    onExit: [...readBlocks(reading, fields.exit), ...(hasTimers ? [timers.cancel] : [])],
    // Outcomes and timers come first, so that a `*` or an `error` in `on` does not take their events.
    transitions: [...outcomes, ...timers.transitions, ...transitions],
    invokes: invokes.map(({ tree, keys }) => readInvoke(reading, tree, keys)),
    requests: itemsOf(fields.request).map((item) => readRequest(reading, item)),
    doneData: fields.doneData && readPayload(reading, fieldsOf(reading, fields.doneData, 'doneData')),
    states: readStates(reading, fields.states, path),
  };
  const made = reading.made(state, at, {
    ...fields,
    onEntry: fields.entry,
    onExit: fields.exit,
    transitions: fields.on ?? fields.always ?? fields.after ?? fields.transitions,
    invokes: fields.invoke,
    requests: fields.request,
  });
  checkSharedTimers(reading, made, timers.namedEvents);
  return made;
}

function readInvoke(reading: Reading, tree: Tree, fields: Fields<'invoke'>): Invoke {
  const restart: Fields<'restart'> =
    fields.restart?.kind === 'mapping'
      ? fieldsOf(reading, fields.restart, 'restart')
      : { policy: fields.restart };
  const invoke: Invoke = {
    type: textOf(reading, fields.type),
    typeExpr: expressionOf(reading, fields.typeExpr),
    src: textOf(reading, fields.src),
    srcExpr: expressionOf(reading, fields.srcExpr),
    id: textOf(reading, fields.id),
    idLocation: textOf(reading, fields.idLocation),
    namelist: wordsOf(reading, fields.namelist),
    autoforward: flagOf(reading, fields.autoforward),
    ...readPayload(reading, fields),
    chart: fields.chart && readChart(reading, fields.chart),
    finalize: fields.finalize && readActions(reading, fields.finalize),
    restart: choiceOf(reading, restart.policy, ['never', 'on-failure', 'always']),
    restartLimit: numberOf(reading, restart.limit),
    restartWindow: textOf(reading, restart.window),
    restartBackoff: textOf(reading, restart.backoff),
    retry: fields.retry && readRetry(reading, fields.retry),
    timeout: textOf(reading, fields.timeout),
    timeoutExpr: expressionOf(reading, fields.timeoutExpr),
  };
  const namesChart = CHART_TYPE.test(invoke.type ?? 'scxml') && invoke.typeExpr === undefined;
  if (fields.src && invoke.src !== undefined && namesChart && !invoke.chart) {
    invoke.chart = loadChart(reading, fields.src, invoke.src);
    if (invoke.chart) invoke.src = undefined;
  }
  const places = {
    restartLimit: restart.limit,
    restartWindow: restart.window,
    restartBackoff: restart.backoff,
  };
  return reading.made(invoke, tree.at, { ...fields, ...places });
}

function readRetry(reading: Reading, tree: Tree): Invoke['retry'] {
  const fields = fieldsOf(reading, tree, 'retry');
  const retry = {
    maxAttempts: numberOf(reading, required(reading, tree, fields, 'maxAttempts')) ?? 1,
    backoffMs: numberOf(reading, fields.backoffMs),
    maxBackoffMs: numberOf(reading, fields.maxBackoffMs),
  };
  return reading.made(retry, tree.at, fields);
}
