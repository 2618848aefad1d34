import {
  type Action,
  type Chart,
  type DataDeclaration,
  type Invoke,
  type Request,
  SCXML_NAMESPACE,
  type StateNode,
  type Transition,
  VT_NAMESPACE,
  anonymousStateId,
  checkIsChart,
} from '@vertep/core';
import { TEXT_FIELDS } from '../grammar.js';
import { writeAction, writePayload } from './actions.js';
import { attributesOf, element, render, usesExtensions, type Markup } from './markup.js';

/**
 * The SCXML document of a chart, which `readScxml` reads back to an equal chart.
 *
 * @throws VertepError (`unwritable-character`) if the chart has a character that XML forbids.
 */
export function writeScxml(chart: Chart): string {
  checkIsChart('writeScxml', chart);
  const root = writeChart(chart);
  const namespaces = { xmlns: SCXML_NAMESPACE, 'xmlns:vt': usesExtensions(root) ? VT_NAMESPACE : undefined };
  return `<?xml version="1.0" encoding="UTF-8"?>\n${render({ ...root, attributes: { ...namespaces, ...root.attributes } })}`;
}

function writeChart(chart: Chart): Markup {
  const { name, datamodel, initial, unhandled, errors } = chart;
  const binding = chart.binding === 'early' ? undefined : chart.binding;
  const policies = { 'vt:unhandled': unhandled, 'vt:errors': errors };
  return element('scxml', { version: '1.0', name, datamodel, binding, initial, ...policies }, [
    ...writeDatamodel(chart.data),
    ...chart.scripts.map(writeAction),
    ...chart.states.map((state, index) => writeState(state, [index])),
  ]);
}

function writeState(state: StateNode, path: number[]): Markup {
  const { initial, doneData } = state;
  const initialElement = initial?.actions.length
    ? [writeTransition({ ...initial, events: [], type: 'external' })]
    : undefined;
  const attributes = {
    id: state.id === anonymousStateId(path) ? undefined : state.id,
    type: state.depth,
    initial: initialElement ? undefined : initial?.targets,
    'vt:defer': state.defer,
  };
  return element(state.kind, attributes, [
    ...writeDatamodel(state.data),
    ...(initialElement ? [element('initial', {}, initialElement)] : []),
    ...state.onEntry.map((block) => writeBlock('onentry', block)),
    ...state.onExit.map((block) => writeBlock('onexit', block)),
    ...state.invokes.map(writeInvoke),
    ...state.requests.map(writeRequest),
    ...state.transitions.map(writeTransition),
    ...(doneData ? [element('donedata', {}, writePayload(doneData))] : []),
    ...state.states.map((child, index) => writeState(child, [...path, index])),
  ]);
}

function writeBlock(name: string, actions: Action[]): Markup {
  return element(name, {}, actions.map(writeAction));
}

function writeDatamodel(declarations: DataDeclaration[]): Markup[] {
  const data = declarations.map(({ id, expr, src, content }) => element('data', { id, expr, src }, content));
  return data.length > 0 ? [element('datamodel', {}, data)] : [];
}

function writeTransition({ events, cond, invoke, targets, type, actions }: Transition): Markup {
  const attributes = {
    event: events,
    cond,
    target: targets,
    type: type === 'external' ? undefined : type,
    'vt:invoke': invoke?.toString(),
  };
  return element('transition', attributes, actions.map(writeAction));
}

function writeRequest(request: Request): Markup {
  const attributes = { ...attributesOf(request, TEXT_FIELDS.request), namelist: request.namelist };
  return element('vt:request', attributes, writePayload(request));
}

function writeInvoke(invoke: Invoke): Markup {
  const attributes = {
    ...attributesOf(invoke, TEXT_FIELDS.invoke),
    'vt:restart-limit': invoke.restartLimit?.toString(),
    'vt:max-attempts': invoke.retry?.maxAttempts.toString(),
    'vt:backoff-ms': invoke.retry?.backoffMs?.toString(),
    'vt:max-backoff-ms': invoke.retry?.maxBackoffMs?.toString(),
    namelist: invoke.namelist,
    autoforward: invoke.autoforward ? 'true' : undefined,
  };
  return element('invoke', attributes, [
    ...writePayload(invoke),
    ...(invoke.chart ? [element('content', {}, [writeChart(invoke.chart)])] : []),
    ...(invoke.finalize ? [writeBlock('finalize', invoke.finalize)] : []),
  ]);
}
