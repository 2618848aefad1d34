/** What an element may have. Names in Vertep's namespace start with `vt:`, whatever prefix a file gives it. */
export interface Rule {
  attributes: readonly string[];
  children: readonly string[];
}

/** The field of the chart model for each attribute whose text is taken as it is. */
export type TextFields = Readonly<Record<string, string>>;

const fields = (...names: string[]): TextFields =>
  Object.fromEntries(names.map((name) => [name.toLowerCase(), name]));

/** The plain attributes of the elements that have many. The reader and the writer both go by this table. */
export const TEXT_FIELDS = {
  send: fields(
    'event',
    'eventExpr',
    'target',
    'targetExpr',
    'type',
    'typeExpr',
    'id',
    'idLocation',
    'delay',
    'delayExpr',
  ),
  invoke: {
    ...fields('type', 'typeExpr', 'src', 'srcExpr', 'id', 'idLocation'),
    'vt:restart': 'restart',
    'vt:restart-window': 'restartWindow',
    'vt:restart-backoff': 'restartBackoff',
    'vt:timeout': 'timeout',
    'vt:timeoutexpr': 'timeoutExpr',
  },
  request: fields(
    'event',
    'eventExpr',
    'target',
    'targetExpr',
    'type',
    'timeout',
    'timeoutExpr',
    'reply',
    'onTimeout',
    'onError',
  ),
  reminder: fields('event', 'period', 'periodExpr', 'cron', 'cronExpr', 'timezone', 'timezoneExpr'),
  cancel: fields('sendId', 'sendIdExpr'),
  log: fields('label', 'expr'),
  param: fields('expr', 'location'),
} satisfies Record<string, TextFields>;

const words = (text: string): string[] => text.split(' ').filter(Boolean);
const rule = (attributes: string, children = '', plain: TextFields = {}): Rule => ({
  attributes: [...words(attributes), ...Object.keys(plain)],
  children: words(children),
});

const ACTIONS = 'raise if foreach log assign script send cancel vt:reminder vt:migrate';
const STATE_PARTS = 'onentry onexit transition state parallel history datamodel invoke vt:request';

/** The rule of each element. */
export const GRAMMAR: ReadonlyMap<string, Rule> = new Map(
  Object.entries({
    scxml: rule(
      'initial name version datamodel binding vt:unhandled vt:errors',
      'state parallel final datamodel script',
    ),
    state: rule('id initial vt:defer', `${STATE_PARTS} initial final`),
    parallel: rule('id vt:defer', STATE_PARTS),
    final: rule('id', 'onentry onexit donedata'),
    history: rule('id type', 'transition'),
    initial: rule('', 'transition'),
    transition: rule('event cond target type vt:invoke', ACTIONS),
    onentry: rule('', ACTIONS),
    onexit: rule('', ACTIONS),
    datamodel: rule('', 'data'),
    data: rule('id src expr'),
    donedata: rule('', 'param content'),
    param: rule('name', '', TEXT_FIELDS.param),
    content: rule('expr'),
    invoke: rule(
      'namelist autoforward vt:restart-limit vt:max-attempts vt:backoff-ms vt:max-backoff-ms',
      'param content finalize',
      TEXT_FIELDS.invoke,
    ),
    finalize: rule('', ACTIONS),
    raise: rule('event'),
    if: rule('cond', `${ACTIONS} elseif else`),
    elseif: rule('cond'),
    else: rule(''),
    foreach: rule('array item index', ACTIONS),
    log: rule('', '', TEXT_FIELDS.log),
    assign: rule('location expr'),
    script: rule('src'),
    send: rule('namelist', 'param content', TEXT_FIELDS.send),
    cancel: rule('', '', TEXT_FIELDS.cancel),
    'vt:request': rule('namelist', 'param content', TEXT_FIELDS.request),
    'vt:reminder': rule('name cancel', '', TEXT_FIELDS.reminder),
    'vt:migrate': rule('to migration'),
  }),
);

/** The elements that hold text or XML of their own. */
export const HOLDS_CONTENT: ReadonlySet<string> = new Set(['data', 'content', 'assign', 'script']);
