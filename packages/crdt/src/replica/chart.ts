import {
  ALL_FIELDS,
  type Chart,
  type ChartFunction,
  SCXML_PROCESSOR,
  VertepError,
  attachedCode,
  encodeTree,
  fromBase64,
} from '@vertep/core';
import { defineChart } from '@vertep/yaml';
import * as v from 'valibot';
import * as Y from 'yjs';
import { Content, mergeLog } from './content.js';
import { type Kind, type Payloads, SCHEMAS } from './events.js';
import { announce, connect, receive } from './peers.js';
import { type ReplicaData, Turn } from './turn.js';

const AS_JSON: Record<Kind, (doc: Y.Doc, name: string) => unknown> = {
  text: (doc, name) => doc.getText(name).toJSON(),
  map: (doc, name) => doc.getMap(name).toJSON(),
  array: (doc, name) => doc.getArray(name).toJSON(),
  xml: (doc, name) => doc.getXmlFragment(name).toJSON(),
};

const ACTIONS: { [Name in keyof Payloads]: (turn: Turn, payload: Payloads[Name]) => void } = {
  edit(turn, text) {
    const [content, update] = [Content.of(turn), fromBase64(text)];
    if (content.hasGapBefore(update))
      throw new VertepError('invalid-update', 'The update builds on edits that this replica lacks.');
    const merged = content.merge(turn, update, 'edit');
    if (merged) announce(turn, merged);
  },
  connect: (turn, { peer, via }) => connect(turn, peer, via),
  disconnect: (turn, { peer }) => turn.record(['-', peer, 'peers']),
  subscribe: (turn) => turn.record(['+', senderOf(turn), 'subscribers']),
  unsubscribe: (turn) => turn.record(['-', senderOf(turn), 'subscribers']),
  read(turn, kinds) {
    // On a copy, since to ask for a shared type is to fix its kind.
    const doc = new Y.Doc();
    mergeLog(doc, turn.data.log);
    const values = Object.entries(kinds).map(([name, kind]) => [name, AS_JSON[kind](doc, name)]);
    turn.record(['reply', Object.fromEntries(values)]);
  },
  sync: receive,
};

/** The chart of a replica: one state, with an action for each event. Entries record what those did, so replay needs no Yjs. */
export function replicaChart(): Chart {
  const names = Object.keys(ACTIONS) as (keyof Payloads)[];
  const on = Object.fromEntries(names.map((name) => [name, { actions: { script: `action ${name}` } }]));
  const chart: Chart = {
    ...defineChart({ name: 'shared-document', states: { open: { on } } }),
    datamodel: 'functions',
    data: [{ id: ALL_FIELDS, expr: 'data' }],
  };
  const empty: ReplicaData = { log: [], latest: {}, peers: new Map(), subscribers: new Set() };
  const functions = new Map(names.map((name) => [`action ${name}`, actionFor(name)]));
  functions.set('data', () => encodeTree([empty]));
  attachedCode.set(chart, { functions, jobs: new Map(), events: SCHEMAS });
  return chart;
}

function actionFor<Name extends keyof Payloads>(name: Name): ChartFunction {
  return (scope) => {
    const { data, origintype = SCXML_PROCESSOR } = scope.event!;
    // Or else anyone who may write to a document could read it, or have it send to any address.
    if (name !== 'sync' && origintype !== SCXML_PROCESSOR)
      throw new VertepError(
        'not-local',
        `Only this store's programs and charts may send ${name} to a replica.`,
      );
    // The node checks only what comes from outside, and not what its charts send.
    const checked = v.safeParse<v.GenericSchema<unknown, Payloads[Name]>>(SCHEMAS[name], data);
    if (!checked.success) throw new VertepError('invalid-event', v.summarize(checked.issues));
    const turn = new Turn(scope);
    ACTIONS[name](turn, checked.output);
    return turn.encoded;
  };
}

function senderOf({ scope }: Turn): string {
  const { name, origin, correlationid } = scope.event!;
  if (origin !== undefined && correlationid === undefined) return origin;
  throw new VertepError('invalid-event', `Only a chart can ${name}, with a send.`);
}
