const PAYLOAD = ['params', 'content', 'contentExpr'] as const;
const MESSAGE = ['event', 'eventExpr', 'target', 'targetExpr', 'type', 'namelist', ...PAYLOAD] as const;
const TRANSITION = ['target', 'cond', 'type', 'actions'] as const;
const STATE = [
  'type',
  'depth',
  'default',
  'initial',
  'defer',
  'data',
  'entry',
  'exit',
  'request',
  'invoke',
  'after',
  'on',
  'always',
  'transitions',
  'doneData',
  'states',
] as const;

/** The keys that each kind of mapping may have. `chart.schema.json` has a definition of the same name. */
export const KEYS = {
  chart: ['name', 'datamodel', 'binding', 'initial', 'unhandled', 'errors', 'data', 'script', 'states'],
  state: STATE,
  listedState: ['id', ...STATE],
  defaultEntry: ['target', 'actions'],
  transition: TRANSITION,
  listedTransition: ['event', 'invoke', ...TRANSITION],
  delayedTransition: ['delay', 'delayExpr', 'event', ...TRANSITION],
  variable: ['expr', 'src', 'content'],
  listedVariable: ['id', 'expr', 'src', 'content'],
  param: ['expr', 'location'],
  listedParam: ['name', 'expr', 'location'],
  assignment: ['expr', 'content'],
  listedAssignment: ['location', 'expr', 'content'],
  doneData: PAYLOAD,
  request: [...MESSAGE, 'timeout', 'timeoutExpr', 'reply', 'onTimeout', 'onError'],
  invoke: [
    'id',
    'idLocation',
    'type',
    'typeExpr',
    'src',
    'srcExpr',
    'chart',
    'namelist',
    'autoforward',
    'finalize',
    'restart',
    'retry',
    'timeout',
    'timeoutExpr',
    'onDone',
    'onError',
    ...PAYLOAD,
  ],
  restart: ['policy', 'limit', 'window', 'backoff'],
  retry: ['maxAttempts', 'backoffMs', 'maxBackoffMs'],
  action: [
    'raise',
    'log',
    'assign',
    'if',
    'foreach',
    'send',
    'cancel',
    'script',
    'reminder',
    'cancelReminder',
    'migrate',
  ],
  if: ['if', 'then', 'elseif', 'else'],
  elseif: ['if', 'then'],
  log: ['label', 'expr'],
  foreach: ['array', 'item', 'index', 'actions'],
  send: [...MESSAGE, 'typeExpr', 'id', 'idLocation', 'delay', 'delayExpr'],
  cancel: ['sendId', 'sendIdExpr'],
  script: ['src'],
  reminder: ['name', 'event', 'period', 'periodExpr', 'cron', 'cronExpr', 'timezone', 'timezoneExpr'],
  migrate: ['to', 'migration'],
} as const;

/** A kind of mapping. */
export type Shape = keyof typeof KEYS;

/** A key of one kind of mapping. */
export type KeyOf<S extends Shape> = (typeof KEYS)[S][number];

/** What SCXML or XState call a key, and what it is called here. */
export const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['guard', 'cond'],
  ['context', 'data'],
  ['onentry', 'entry'],
  ['onexit', 'exit'],
  ['output', 'doneData'],
  ['history', 'depth'],
  ['id', 'name'],
  ['every', 'period'],
]);
