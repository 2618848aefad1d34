/** The type of a field. */
export type FieldType =
  'string' | 'boolean' | 'number' | { oneOf: readonly string[] } | { listOf: FieldType } | { record: string };

/** The fields of a record. A name that ends in `?` is optional. */
export type Fields = Readonly<Record<string, FieldType>>;

const oneOf = (...values: string[]): FieldType => ({ oneOf: values });
const listOf = (record: string): FieldType => ({ listOf: { record } });
const optionalStrings = (...names: string[]): Fields =>
  Object.fromEntries(names.map((name) => [`${name}?`, 'string']));

const STRINGS: FieldType = { listOf: 'string' };
const BLOCK = listOf('action');
const PAYLOAD: Fields = { params: listOf('param'), 'content?': { record: 'content' } };
const ADDRESSING = optionalStrings('event', 'eventExpr', 'target', 'targetExpr', 'type');

/** The fields of each kind of action. */
export const ACTIONS = {
  raise: { event: 'string' },
  log: optionalStrings('label', 'expr'),
  assign: { location: 'string', ...optionalStrings('expr', 'content') },
  if: { branches: listOf('branch') },
  foreach: { array: 'string', item: 'string', 'index?': 'string', actions: BLOCK },
  cancel: optionalStrings('sendId', 'sendIdExpr'),
  migrate: { to: 'string', migration: 'string' },
  script: { source: 'string' },
  send: {
    ...ADDRESSING,
    ...optionalStrings('typeExpr', 'id', 'idLocation', 'delay', 'delayExpr'),
    namelist: STRINGS,
    ...PAYLOAD,
  },
  reminder: {
    name: 'string',
    ...optionalStrings('event', 'period', 'periodExpr', 'cron', 'cronExpr', 'timezone', 'timezoneExpr'),
    cancel: 'boolean',
  },
} satisfies Record<string, Fields>;

/** The fields of every other record. */
export const RECORDS = {
  chart: {
    'name?': 'string',
    datamodel: oneOf('ecmascript', 'null', 'functions'),
    'engine?': 'string',
    binding: oneOf('early', 'late'),
    initial: STRINGS,
    'unhandled?': oneOf('discard', 'dead-letter', 'error'),
    'errors?': oneOf('rollback', 'continue'),
    data: listOf('data'),
    scripts: listOf('script'),
    states: listOf('state'),
  },
  state: {
    kind: oneOf('state', 'parallel', 'final', 'history'),
    id: 'string',
    'depth?': oneOf('shallow', 'deep'),
    'initial?': { record: 'initial' },
    defer: STRINGS,
    data: listOf('data'),
    onEntry: { listOf: BLOCK },
    onExit: { listOf: BLOCK },
    transitions: listOf('transition'),
    invokes: listOf('invoke'),
    requests: listOf('request'),
    'doneData?': { record: 'donedata' },
    states: listOf('state'),
  },
  initial: { targets: STRINGS, actions: BLOCK },
  transition: {
    events: STRINGS,
    'cond?': 'string',
    'invoke?': 'number',
    targets: STRINGS,
    type: oneOf('external', 'internal'),
    actions: BLOCK,
  },
  data: { id: 'string', ...optionalStrings('expr', 'src', 'content') },
  invoke: {
    ...optionalStrings('type', 'typeExpr', 'src', 'srcExpr', 'id', 'idLocation'),
    namelist: STRINGS,
    autoforward: 'boolean',
    ...PAYLOAD,
    'chart?': { record: 'chart' },
    'finalize?': BLOCK,
    'restart?': oneOf('never', 'on-failure', 'always'),
    'restartLimit?': 'number',
    ...optionalStrings('restartWindow', 'restartBackoff', 'timeout', 'timeoutExpr'),
    'retry?': { record: 'retry' },
  },
  retry: { maxAttempts: 'number', 'backoffMs?': 'number', 'maxBackoffMs?': 'number' },
  request: {
    ...ADDRESSING,
    ...optionalStrings('timeout', 'timeoutExpr', 'reply', 'onTimeout', 'onError'),
    namelist: STRINGS,
    ...PAYLOAD,
  },
  donedata: PAYLOAD,
  param: { name: 'string', ...optionalStrings('expr', 'location') },
  content: optionalStrings('expr', 'text'),
  branch: { 'cond?': 'string', actions: BLOCK },
  script: { kind: oneOf('script'), source: 'string' },
} satisfies Record<string, Fields>;
