import {
  anonymousStateId,
  quote,
  SCXML_NAMESPACE,
  type Chart,
  type DataDeclaration,
  type Invoke,
  type Request,
  type StateNode,
  type Transition,
} from '@vertep/core';
import { GRAMMAR, TEXT_FIELDS } from '../grammar.js';
import type { XmlElement } from '../xml/tree.js';
import { readActions, readContent, readParams, readPayload, readScript } from './actions.js';
import { Element } from './element.js';
import type { Reading } from './reading.js';
import { loadChart, loadText } from './sources.js';

/** The values of `<invoke type>` that mean a chart. */
const CHART_TYPE = /^(scxml|http:\/\/www\.w3\.org\/TR\/scxml\/?)$/;

/**
 * The chart of an `<scxml>` element, or undefined for any other. Attributes that are a choice of values are
 * taken on trust here, and checked by `validate`.
 */
export function readChart(reading: Reading, xml: XmlElement): Chart | undefined {
  const rule = GRAMMAR.get('scxml');
  const inNamespace = xml.uri === SCXML_NAMESPACE || (xml.uri === '' && reading.bare);
  if (!rule || xml.local !== 'scxml' || !inNamespace) return undefined;
  const element = new Element(reading, xml, 'scxml', rule);
  const version = element.optional('version') ?? '1.0';
  if (version !== '1.0') {
    const severity = reading.rules.anyScxmlVersion ? 'warning' : 'error';
    const message = `SCXML has no version ${quote(version)}, so the chart is read as SCXML 1.0; write \`1.0\``;
    reading[severity](element.at('version'), 'unknown-version', message);
  }
  return element.make({
    name: element.optional('name'),
    datamodel: (element.optional('datamodel') ?? 'ecmascript') as Chart['datamodel'],
    binding: (element.optional('binding') ?? 'early') as Chart['binding'],
    initial: element.list('initial'),
    unhandled: element.optional('vt:unhandled') as Chart['unhandled'],
    errors: element.optional('vt:errors') as Chart['errors'],
    data: readDatamodel(element),
    scripts: element.all('script').map(readScript),
    states: readStates(element, []),
  });
}

function readStates(parent: Element, path: number[]): StateNode[] {
  return parent
    .all('state', 'parallel', 'final', 'history')
    .map((state, index) => readState(state, [...path, index]));
}

function readState(element: Element, path: number[]): StateNode {
  const doneData = element.one('donedata');
  if (element.name === 'history') for (const transition of element.children) transition.dropIfBlank('cond');
  return element.make({
    kind: element.name as StateNode['kind'],
    id: element.optional('id') ?? anonymousStateId(path),
    depth:
      element.name === 'history'
        ? ((element.optional('type') ?? 'shallow') as StateNode['depth'])
        : undefined,
    initial: readInitial(element),
    defer: element.list('vt:defer'),
    data: readDatamodel(element),
    onEntry: element.all('onentry').map(readActions),
    onExit: element.all('onexit').map(readActions),
    transitions: element.all('transition').map(readTransition),
    invokes: element.all('invoke').map(readInvoke),
    requests: element.all('vt:request').map(readRequest),
    doneData: doneData?.make(readPayload(doneData)),
    states: readStates(element, path),
  });
}

function readInitial(state: Element): StateNode['initial'] {
  const { reading } = state;
  const targets = state.list('initial');
  const initial = state.one('initial');
  if (!initial) return targets.length > 0 ? state.make({ targets, actions: [] }) : undefined;
  if (targets.length > 0) {
    reading.error(
      initial.xml,
      'conflicting-attributes',
      'a state cannot have both `initial` and <initial>; remove one',
    );
  }
  const transition = initial.one('transition');
  if (!transition)
    return reading.error(initial.xml, 'missing-element', '<initial> needs a <transition> with a `target`');
  for (const attribute of ['event', 'cond', 'vt:invoke']) {
    transition.dropIfBlank(attribute);
    if (transition.optional(attribute) === undefined) continue;
    reading.error(
      transition.at(attribute),
      'unknown-attribute',
      `an initial transition cannot have \`${attribute}\`; remove it`,
    );
  }
  return transition.make({ targets: transition.list('target'), actions: readActions(transition) });
}

function readTransition(element: Element): Transition {
  return element.make({
    events: element.list('event'),
    cond: element.optional('cond'),
    invoke: element.count('vt:invoke'),
    targets: element.list('target'),
    type: (element.optional('type') ?? 'external') as Transition['type'],
    actions: readActions(element),
  });
}

function readDatamodel(parent: Element): DataDeclaration[] {
  return parent.all('datamodel').flatMap(({ children }) => children.map(readData));
}

function readData(element: Element): DataDeclaration {
  const [id, expr, src] = [element.required('id'), element.optional('expr'), element.optional('src')];
  const content = element.content();
  const loaded = src !== undefined && (expr ?? content) === undefined ? loadText(element, src) : undefined;
  return element.make<DataDeclaration>(
    loaded === undefined ? { id, expr, src, content } : { id, content: loaded },
  );
}

function readRequest(element: Element): Request {
  return element.make({
    ...element.fields(TEXT_FIELDS.request),
    namelist: element.list('namelist'),
    ...readPayload(element),
  });
}

function readInvoke(element: Element): Invoke {
  const finalize = element.one('finalize');
  return element.make({
    ...element.fields(TEXT_FIELDS.invoke),
    namelist: element.list('namelist'),
    autoforward: element.flag('autoforward'),
    params: readParams(element),
    ...readInvokeSource(element),
    finalize: finalize && readActions(finalize),
    restartLimit: element.count('vt:restart-limit'),
    retry: readRetry(element),
  });
}

function readRetry(invoke: Element): Invoke['retry'] {
  const maxAttempts = invoke.count('vt:max-attempts');
  const [backoffMs, maxBackoffMs] = [invoke.count('vt:backoff-ms'), invoke.count('vt:max-backoff-ms')];
  if (maxAttempts !== undefined) return invoke.make({ maxAttempts, backoffMs, maxBackoffMs });
  if ((backoffMs ?? maxBackoffMs) !== undefined) invoke.required('vt:max-attempts');
  return undefined;
}

function readInvokeSource(invoke: Element): Pick<Invoke, 'src' | 'chart' | 'content'> {
  const content = invoke.one('content');
  if (content) {
    const [only, ...others] = content.xml.children.filter(
      (child) => typeof child !== 'string' || child.trim() !== '',
    );
    const inline = typeof only === 'object' && others.length === 0 && content.optional('expr') === undefined;
    const chart = inline ? readChart(invoke.reading, only) : undefined;
    return chart ? { chart } : { content: readContent(content) };
  }
  const src = invoke.optional('src');
  const isChart =
    CHART_TYPE.test(invoke.optional('type') ?? 'scxml') && invoke.optional('typeexpr') === undefined;
  const chart = src !== undefined && isChart ? loadChart(invoke, src) : undefined;
  return chart ? { src: undefined, chart } : {};
}
