import {
  type Chart,
  type DataDeclaration,
  type Invoke,
  type Request,
  type StateNode,
  type Transition,
  checkIsChart,
} from '@vertep/core';
import { Document, visit } from 'yaml';
import { writeActions, writeBlocks, writeMessage } from './actions.js';
import {
  canBeKeys,
  expression,
  type Fields,
  named,
  oneOrMany,
  payload,
  shortened,
  type Written,
} from './values.js';

/** Text that the library's block scalars do not always give back: blank space at an end, or a byte order mark. */
const NEEDS_ESCAPES = /^\s|[ \t]\n*$|\ufeff/;

/** A chart as YAML, in the shortest forms that `readYaml` reads back to the same chart. */
export function writeYaml(chart: Chart): string {
  checkIsChart('writeYaml', chart);
  const document = new Document(writeChart(chart), { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, scalar) {
      if (typeof scalar.value === 'string' && NEEDS_ESCAPES.test(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ blockQuote: 'literal', doubleQuotedAsJSON: true, lineWidth: 0 });
}

function writeChart(chart: Chart): Fields {
  return {
    name: chart.name,
    datamodel: chart.datamodel === 'ecmascript' ? undefined : chart.datamodel,
    binding: chart.binding === 'early' ? undefined : chart.binding,
    initial: oneOrMany(chart.initial),
    unhandled: chart.unhandled,
    errors: chart.errors,
    data: writeData(chart.data),
    script: oneOrMany(chart.scripts.map(({ source }) => source)),
    states: writeStates(chart.states),
  };
}

function writeData(data: DataDeclaration[]): Written {
  return named(
    'id',
    data.map(({ id, expr, src, content }) => [id, { expr: expression(expr), src, content }]),
  );
}

function writeStates(states: StateNode[]): Written {
  if (states.length === 0) return undefined;
  return canBeKeys(states.map(({ id }) => id))
    ? new Map(states.map((state) => [state.id, writeState(state)]))
    : states.map((state) => ({ id: state.id, ...writeState(state) }));
}

function writeState(state: StateNode): Fields {
  return {
    type: state.kind === 'state' ? undefined : state.kind,
    depth: state.depth === 'deep' ? 'deep' : undefined,
    initial: state.initial && writeDefaultEntry(state.initial),
    defer: oneOrMany(state.defer),
    data: writeData(state.data),
    entry: writeBlocks(state.onEntry),
    exit: writeBlocks(state.onExit),
    request: oneOrMany(state.requests.map(writeRequest)),
    invoke: oneOrMany(state.invokes.map(writeInvoke)),
    ...writeTransitions(state),
    doneData: state.doneData && payload(state.doneData),
    states: writeStates(state.states),
  };
}

function writeDefaultEntry({ targets, actions }: NonNullable<StateNode['initial']>): Written {
  return shortened({ target: oneOrMany(targets), actions: writeActions(actions) }, 'target');
}

function writeTransitions({ kind, transitions }: StateNode): Fields {
  const [first] = transitions;
  if (!first) return {};
  if (kind === 'history' && first.type === 'external') return { default: writeDefaultEntry(first) };
  const runs: { events: string; alternatives: Written[] }[] = [];
  for (const transition of transitions) {
    const events = transition.events.join(' ');
    if (runs.at(-1)?.events !== events) runs.push({ events, alternatives: [] });
    const fields = writeTransition(transition);
    // Here a list would mean alternatives, so several targets need the long form.
    runs.at(-1)?.alternatives.push(transition.targets.length === 1 ? shortened(fields, 'target') : fields);
  }
  const always = runs.at(-1)?.events === '' ? runs.pop() : undefined;
  const awaitsInvoke = transitions.some(({ invoke }) => invoke !== undefined);
  if (
    awaitsInvoke ||
    runs.some(({ events }) => events === '') ||
    !canBeKeys(runs.map(({ events }) => events))
  ) {
    return {
      transitions: transitions.map((item) => ({
        event: oneOrMany(item.events),
        invoke: item.invoke,
        ...writeTransition(item),
      })),
    };
  }
  const on = new Map(runs.map(({ events, alternatives }) => [events, oneOrMany(alternatives)]));
  return { on: on.size > 0 ? on : undefined, always: always && oneOrMany(always.alternatives) };
}

function writeTransition({ cond, targets, type, actions }: Transition): Fields {
  return {
    cond: expression(cond),
    target: oneOrMany(targets),
    type: type === 'external' ? undefined : type,
    actions: writeActions(actions),
  };
}

function writeRequest(request: Request): Fields {
  const { timeout, timeoutExpr, reply, onTimeout, onError } = request;
  return { ...writeMessage(request), timeout, timeoutExpr, reply, onTimeout, onError };
}

function writeInvoke(invoke: Invoke): Written {
  const { id, idLocation, type, typeExpr, src, srcExpr, finalize, chart } = invoke;
  const restart = {
    policy: invoke.restart,
    limit: invoke.restartLimit,
    window: invoke.restartWindow,
    backoff: invoke.restartBackoff,
  };
  const fields: Fields = {
    id,
    idLocation,
    type,
    typeExpr,
    src,
    srcExpr,
    namelist: oneOrMany(invoke.namelist),
    ...payload(invoke),
    autoforward: invoke.autoforward || undefined,
    restart: Object.values(restart).some((value) => value !== undefined)
      ? shortened(restart, 'policy')
      : undefined,
    retry: invoke.retry && { ...invoke.retry },
    timeout: invoke.timeout,
    timeoutExpr: invoke.timeoutExpr,
    finalize: finalize && (writeActions(finalize) ?? []),
    chart: chart && writeChart(chart),
  };
  return shortened(fields, 'src');
}
