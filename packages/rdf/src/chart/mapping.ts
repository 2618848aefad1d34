import type * as Model from '@vertep/core';

// This table is the whole mapping, in both directions. It feeds the version hash: renaming a class, a
// predicate or a part changes the version of every chart that uses it. Adding an optional field does not.

/** The kinds of node in a chart's graph. */
export type PartName =
  | 'chart'
  | 'state'
  | 'initial'
  | 'transition'
  | 'data'
  | 'invoke'
  | 'retry'
  | 'request'
  | 'donedata'
  | 'param'
  | 'content'
  | 'block'
  | 'branch'
  | 'action';

/** How one property of the model is written, and under which `vt:` predicate. */
export type Field =
  | { form: 'text' | 'code' | 'inline' | 'boolean' | 'number'; predicate: string }
  /** A list of strings, as literals (`words`) or as links to the states that they name (`states`). */
  | { form: 'words' | 'states'; predicate: string }
  | { form: 'one' | 'many'; predicate: string; part: PartName };

/** One RDF class. `kind` is the model's discriminant, where a part has several classes. */
export interface NodeClass {
  name: string;
  kind?: string;
  fields: [key: string, field: Field][];
}

/** Makes it a compile error to add a property to the model and not to the mapping. */
type Fields<T> = Record<Exclude<keyof T, 'kind'>, Field>;
type ActionOf<Kind> = Extract<Model.Action, { kind: Kind }>;

const text = (predicate: string): Field => ({ form: 'text', predicate });
const code = (predicate: string): Field => ({ form: 'code', predicate });
const inline = (predicate: string): Field => ({ form: 'inline', predicate });
const number = (predicate: string): Field => ({ form: 'number', predicate });
const words = (predicate: string): Field => ({ form: 'words', predicate });
const states = (predicate: string): Field => ({ form: 'states', predicate });
const one = (part: PartName, predicate: string = part): Field => ({ form: 'one', predicate, part });
const many = (part: PartName, predicate: string = part): Field => ({ form: 'many', predicate, part });

function define<T>(name: string, fields: Fields<T>, kind?: string): NodeClass {
  return { name, kind, fields: Object.entries<Field>(fields) };
}

function action<Kind extends Model.Action['kind']>(kind: Kind, fields: Fields<ActionOf<Kind>>): NodeClass {
  return define(kind.charAt(0).toUpperCase() + kind.slice(1), fields, kind);
}

const STATE: Fields<Model.StateNode> = {
  id: text('id'),
  depth: text('depth'),
  initial: one('initial'),
  defer: words('defer'),
  data: many('data'),
  onEntry: many('block', 'onEntry'),
  onExit: many('block', 'onExit'),
  transitions: many('transition'),
  invokes: many('invoke'),
  requests: many('request'),
  doneData: one('donedata', 'doneData'),
  states: many('state'),
};

const PAYLOAD = { namelist: words('namelist'), params: many('param'), content: one('content') };

const MESSAGE = {
  event: text('event'),
  eventExpr: code('eventExpr'),
  target: text('sendTarget'),
  targetExpr: code('sendTargetExpr'),
  type: text('type'),
  ...PAYLOAD,
};

const ACTIONS: NodeClass[] = [
  action('raise', { event: text('event') }),
  action('log', { label: text('label'), expr: code('expr') }),
  action('assign', { location: text('location'), expr: code('expr'), content: inline('text') }),
  action('if', { branches: many('branch') }),
  action('foreach', {
    array: code('array'),
    item: text('item'),
    index: text('indexVariable'),
    actions: many('action'),
  }),
  action('cancel', { sendId: text('sendId'), sendIdExpr: code('sendIdExpr') }),
  action('migrate', { to: text('to'), migration: text('migration') }),
  action('script', { source: code('source') }),
  action('send', {
    ...MESSAGE,
    typeExpr: code('typeExpr'),
    id: text('sendId'),
    idLocation: text('idLocation'),
    delay: text('delay'),
    delayExpr: code('delayExpr'),
  }),
  action('reminder', {
    name: text('name'),
    event: text('event'),
    period: text('period'),
    periodExpr: code('periodExpr'),
    cron: text('cron'),
    cronExpr: code('cronExpr'),
    timezone: text('timezone'),
    timezoneExpr: code('timezoneExpr'),
    cancel: { form: 'boolean', predicate: 'cancel' },
  }),
];

/** The classes that a node of each part may have. */
export const PARTS: Record<PartName, NodeClass[]> = {
  chart: [
    define<Model.Chart>('Chart', {
      name: text('name'),
      datamodel: text('datamodel'),
      engine: text('engine'),
      binding: text('binding'),
      initial: states('initialState'),
      unhandled: text('unhandled'),
      errors: text('errors'),
      data: many('data'),
      scripts: many('action', 'script'),
      states: many('state'),
    }),
  ],
  state: [
    define('State', STATE, 'state'),
    define('Parallel', STATE, 'parallel'),
    define('Final', STATE, 'final'),
    define('History', STATE, 'history'),
  ],
  initial: [
    define<NonNullable<Model.StateNode['initial']>>('Initial', {
      targets: states('target'),
      actions: many('action'),
    }),
  ],
  transition: [
    define<Model.Transition>('Transition', {
      events: words('event'),
      cond: code('cond'),
      invoke: number('invokeIndex'),
      targets: states('target'),
      type: text('type'),
      actions: many('action'),
    }),
  ],
  data: [
    define<Model.DataDeclaration>('Data', {
      id: text('name'),
      expr: code('expr'),
      src: text('src'),
      content: inline('text'),
    }),
  ],
  invoke: [
    define<Model.Invoke>('Invoke', {
      type: text('type'),
      typeExpr: code('typeExpr'),
      src: text('src'),
      srcExpr: code('srcExpr'),
      id: text('invokeId'),
      idLocation: text('idLocation'),
      autoforward: { form: 'boolean', predicate: 'autoforward' },
      ...PAYLOAD,
      chart: one('chart'),
      finalize: one('block', 'finalize'),
      restart: text('restart'),
      restartLimit: number('restartLimit'),
      restartWindow: text('restartWindow'),
      restartBackoff: text('restartBackoff'),
      retry: one('retry'),
      timeout: text('timeout'),
      timeoutExpr: code('timeoutExpr'),
    }),
  ],
  retry: [
    define<Model.InvokeRetry>('Retry', {
      maxAttempts: number('maxAttempts'),
      backoffMs: number('backoffMs'),
      maxBackoffMs: number('maxBackoffMs'),
    }),
  ],
  request: [
    define<Model.Request>('Request', {
      ...MESSAGE,
      timeout: text('timeout'),
      timeoutExpr: code('timeoutExpr'),
      reply: text('reply'),
      onTimeout: text('onTimeout'),
      onError: text('onError'),
    }),
  ],
  donedata: [
    define<NonNullable<Model.StateNode['doneData']>>('DoneData', {
      params: many('param'),
      content: one('content'),
    }),
  ],
  param: [
    define<Model.Param>('Param', { name: text('name'), expr: code('expr'), location: text('location') }),
  ],
  content: [define<Model.Content>('Content', { expr: code('expr'), text: inline('text') })],
  // In the model a block is a bare list. The writer and the reader wrap and unwrap it.
  block: [define<{ actions: Model.Action[] }>('Block', { actions: many('action') })],
  branch: [
    define<ActionOf<'if'>['branches'][number]>('Branch', { cond: code('cond'), actions: many('action') }),
  ],
  action: ACTIONS,
};

/** The predicate that keeps the order of a list of several strings, as a JSON array. */
export function orderPredicate(predicate: string): string {
  return `${predicate}Order`;
}
