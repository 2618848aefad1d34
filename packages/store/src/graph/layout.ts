import type { Literal, NamedNode, Quad } from '@rdfjs/types';
import { literal, namedNode, quad, RDF_TYPE, scalarLiteral, stateIri, vt } from '@vertep/rdf';
import type { Entry, Message } from '../journal/entry.js';
import type { ActorSummary } from '../journal/journal-store.js';
import { stamped } from '../journal/stamped.js';
import type { Scalar, StoredDeadLetter } from '../journal/write.js';

/** The namespace of the predicates that stand for an actor's variables. */
export const DATA_NAMESPACE = 'https://w3id.org/vertep/data#';

/** The predicates of the current-state graph, besides those of `variablePredicate`. */
export const statePredicates = {
  /** The type, as an IRI. */
  chartType: vt('chartType'),
  /** The key, as a string. */
  key: vt('key'),
  /** The version, as an IRI. */
  chartVersion: vt('chartVersion'),
  /** The string `running`, `paused`, `done` or `terminated`. */
  status: vt('status'),
  /** `stateIri(version, id)`, for each active state. */
  inState: vt('inState'),
} as const;

const ACTOR = vt('actor');
const EVENT_NAME = vt('eventName');

const IRI_CHARACTER = String.raw`(?:[\w\-.~!$&'()*+,;=:@/?]|%[\da-f]{2})`;
const AUTHORITY = String.raw`//[\w\-.]*(?::\d+)?(?![^/?#])`;
const PLAIN_IRI = new RegExp(
  String.raw`^[a-z][a-z\d+.\-]*:(?:${AUTHORITY}|(?!//))${IRI_CHARACTER}*(?:#${IRI_CHARACTER}*)?$`,
  'i',
);

const MESSAGE_PROPERTIES = [
  'messageId',
  'eventName',
  'payload',
  'sender',
  'correlationId',
  'answers',
] as const;
const ENTRY_PROPERTIES = [
  ...MESSAGE_PROPERTIES,
  ...(['actor', 'position', 'entryKind', 'time', 'ranUnder', 'digest', 'sent', 'scheduled'] as const),
  ...(['cancelled', 'to', 'timerId', 'dueAt'] as const),
];
const DEAD_LETTER_PROPERTIES = [...MESSAGE_PROPERTIES, 'actor', 'time', 'reason', 'detail', 'to'] as const;

type Properties<Names extends readonly string[]> = {
  [Name in Names[number]]?: NamedNode | Literal | undefined;
};

/** The predicates and classes that one kind of record uses. */
export interface Vocabulary {
  predicates: ReadonlySet<string>;
  classes: ReadonlySet<string>;
}

const vocabulary = (properties: readonly string[], classes: readonly string[]): Vocabulary => ({
  predicates: new Set([RDF_TYPE.value, ...properties.map((name) => vt(name).value)]),
  classes: new Set(classes.map((name) => vt(name).value)),
});

/** What `entryQuads` can state. */
export const entryVocabulary = vocabulary(ENTRY_PROPERTIES, ['Entry', 'RecordedSend', 'RecordedTimer']);

/** What `deadLetterQuads` can state. */
export const deadLetterVocabulary = vocabulary(DEAD_LETTER_PROPERTIES, ['DeadLetter']);

/** The predicate that stands for a variable. Its object is `scalarLiteral(value)`. */
export function variablePredicate(name: string): NamedNode {
  return namedNode(DATA_NAMESPACE + encodeSegment(name));
}

/** Whether a predicate can occur in a state statement. */
export function isStatePredicate(iri: string): boolean {
  return iri.startsWith(DATA_NAMESPACE) || Object.values(statePredicates).some(({ value }) => value === iri);
}

/** The IRI of an entry, which also names its graph. */
export function entryIri(actor: string, position: number): string {
  return `${actor}/entry/${position}`;
}

/** An actor's current state. The actor is the subject and the graph of every quad. */
export function stateQuads(
  summary: ActorSummary,
  variables: Iterable<readonly [name: string, value: Scalar]>,
): Quad[] {
  const actor = namedNode(summary.address);
  const state = (predicate: NamedNode, object: NamedNode | Literal): Quad =>
    quad(actor, predicate, object, actor);
  return [
    state(statePredicates.chartType, namedNode(summary.type)),
    state(statePredicates.key, literal(summary.key)),
    state(statePredicates.chartVersion, namedNode(summary.version)),
    state(statePredicates.status, literal(summary.status)),
    ...summary.states.map(({ id }) =>
      state(statePredicates.inState, namedNode(stateIri(summary.version, id))),
    ),
    ...[...variables].flatMap(([name, value]) => {
      const object = scalarLiteral(value);
      return object ? [state(variablePredicate(name), object)] : [];
    }),
  ];
}

/** The statement of `entryQuads` that says whose an entry is. */
export function entryActorQuad(actor: string, position: number): Quad {
  const graph = namedNode(entryIri(actor, position));
  return quad(graph, ACTOR, namedNode(actor), graph);
}

/** At least the statements of `entryQuads` that have `vt:eventName`. */
export function eventNameQuads(actor: string, entry: Entry): Quad[] {
  if (entry.sends.length + entry.timers.length > 0) return entryQuads(actor, entry);
  const graph = namedNode(entryIri(actor, entry.position));
  return entry.input ? [quad(graph, EVENT_NAME, literal(entry.input.name), graph)] : [];
}

/** An entry with its sends and timers, in the graph named by the entry's IRI. */
export function entryQuads(actor: string, entry: Entry): Quad[] {
  const graph = namedNode(entryIri(actor, entry.position));
  const record = describe<typeof ENTRY_PROPERTIES>;
  const quads = record(graph, 'Entry', graph, {
    actor: namedNode(actor),
    position: scalarLiteral(entry.position),
    entryKind: literal(entry.kind),
    time: instant(entry.time),
    ranUnder: namedNode(entry.version),
    digest: literal(entry.digest),
    ...(entry.input && messageProperties(entry.input)),
  });
  entry.sends.forEach(({ to, name, payload, correlationId, stamp }, index) => {
    const send = namedNode(stamped(`${graph.value}/send/${index}`, stamp));
    const properties = {
      to: address(to),
      eventName: literal(name),
      payload: text(payload),
      correlationId: text(correlationId),
    };
    quads.push(quad(graph, vt('sent'), send, graph), ...record(send, 'RecordedSend', graph, properties));
  });
  entry.timers.forEach(({ id, name, dueAtMs }, index) => {
    const timer = namedNode(`${graph.value}/timer/${index}`);
    const properties = { timerId: literal(id), eventName: literal(name), dueAt: instant(dueAtMs) };
    quads.push(
      quad(graph, vt('scheduled'), timer, graph),
      ...record(timer, 'RecordedTimer', graph, properties),
    );
  });
  for (const id of entry.cancelled) quads.push(quad(graph, vt('cancelled'), literal(id), graph));
  return quads;
}

/** A dead letter, in the graph of the actor that holds it. */
export function deadLetterQuads(actor: string, letter: StoredDeadLetter): Quad[] {
  const subject = namedNode(`${actor}/dead-letter/${encodeSegment(letter.message.messageId)}`);
  return describe<typeof DEAD_LETTER_PROPERTIES>(subject, 'DeadLetter', namedNode(actor), {
    ...messageProperties(letter.message),
    actor: namedNode(actor),
    time: instant(letter.time),
    reason: literal(letter.reason),
    detail: text(letter.detail),
    to: address(letter.to),
  });
}

function describe<Names extends readonly string[]>(
  subject: NamedNode,
  className: string,
  graph: NamedNode,
  properties: Properties<Names>,
): Quad[] {
  const quads = [quad(subject, RDF_TYPE, vt(className), graph)];
  for (const [name, object] of Object.entries<NamedNode | Literal | undefined>(properties)) {
    if (object) quads.push(quad(subject, vt(name), object, graph));
  }
  return quads;
}

function messageProperties(message: Message): Properties<typeof MESSAGE_PROPERTIES> {
  return {
    messageId: literal(message.messageId),
    eventName: literal(message.name),
    payload: text(message.payload),
    sender: address(message.origin),
    correlationId: text(message.correlationId),
    answers: text(message.answers),
  };
}

function text(value: string | undefined): Literal | undefined {
  return value === undefined ? undefined : literal(value);
}

/** A chart may send to any text, such as `#_parent`, and one bad IRI would fail every query that met it. */
function address(value: string | undefined): NamedNode | Literal | undefined {
  return value !== undefined && PLAIN_IRI.test(value) ? namedNode(value) : text(value);
}

function instant(ms: number): Literal | undefined {
  return scalarLiteral(new Date(ms));
}

/** JSON's escapes come first because `encodeURIComponent` throws on half a surrogate pair. */
function encodeSegment(value: string): string {
  return encodeURIComponent(JSON.stringify(value).slice(1, -1));
}
