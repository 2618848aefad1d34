// Charts whose turns a later release runs in another way. What they stored must still replay as it ran.

/** A chart, and the events that its one actor gets. */
export interface RuleCase {
  scxml: string;
  events: string[];
  /** Under the first rules it stores what the engine or the host decides, so it replays only on the same Node. */
  followsEngine?: true;
}

/** Every chart counts `ping`, and has `out` to keep results in. */
function chart(body: string, head = ''): string {
  return `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
    <datamodel><data id="pings" expr="0"/><data id="out" expr="[]"/><data id="last"/></datamodel>
    ${head}
    <state id="top">
      <transition event="ping"><assign location="pings" expr="pings + 1"/></transition>
      ${body}
    </state>
  </scxml>`;
}

// A scalar is in the digest under all rules, and what is in an array is not.
const KEEP_ERRORS = `<transition event="error">
  <script>last = _event.data.message; out.push([_event.name, _event.data, JSON.stringify(_event.data)])</script>
</transition>`;

const script = (code: string): string => `<script><![CDATA[${code}]]></script>`;
const keeping = (expression: string): string => script(`last = ${expression}; out.push(last)`);
const catching = (code: string): string =>
  script(
    `try { ${code} } catch (e) { last = e.message; out.push([e.name, String(e), e.stack, Object.keys(e)]) }`,
  );

/** A chart with one event for each piece of executable content. */
function each(contents: string[], rest = KEEP_ERRORS, head = ''): RuleCase {
  const transitions = contents.map(
    (content, index) => `<transition event="e${index}">${content}</transition>`,
  );
  return {
    scxml: chart(transitions.join('\n') + rest, head),
    events: contents.map((_, index) => `e${index}`),
  };
}

const OUR_FAULTS = [
  'undeclared + 1',
  '_event.name = 1',
  'Array.prototype.last = 1',
  '(1).toLocaleString()',
  "'a'.localeCompare('b', 'sv')",
  'new Intl.NumberFormat()',
];
const ENGINE_FAULTS = [
  "JSON.parse('{oops')",
  '_event.data.missing.deeper',
  'new Array(-1)',
  '1n + 1',
  // V8 quotes the code that it ran, which is the chart's after translation.
  "var word = 'text'; word()",
  'out.nothing(1)',
  'const [first] = pings',
];

const FINISHING = (id: string): string =>
  `<state id="${id}"><state id="${id}1"><transition event="${id}" target="${id}2"/></state><final id="${id}2"/></state>`;

/** By the name of their type. */
export const RULE_CASES: Record<string, RuleCase> = {
  'our-errors': each([
    ...OUR_FAULTS.flatMap((code) => [script(code), catching(code)]),
    script("throw new RangeError('Too much.')"),
    '<assign location="nowhere" expr="1"/>',
    '<foreach array="pings" item="item"/>',
    '<send event="x" type="urn:example:no-such-type" target="urn:example:a"/>',
    '<send event="x" delayexpr="\'soon\'"/>',
    '<send event="x" target="#_nobody"/>',
  ]),
  'engine-errors': {
    ...each(ENGINE_FAULTS.flatMap((code) => [script(code), catching(code)])),
    followsEngine: true,
  },
  'engine-numbers': {
    ...each(
      ['1000 * 1.06 ** 3', '({ owed: 1000 * 1.06 ** 3 })', 'Math.pow(1.1, 7)', 'Math.sin(1e6)'].map(keeping),
    ),
    followsEngine: true,
  },
  'host-dates': {
    ...each([
      keeping("'Due {d}'.replace('{d}', new Date())"),
      keeping('Object.keys({ [new Date(0)]: 1 })[0]'),
      keeping("Date.parse('March 7, 2026 10:00')"),
    ]),
    followsEngine: true,
  },
  dates: each(
    [
      "'On ' + new Date()",
      '`${new Date(0)}`',
      '[new Date(0)].join()',
      'new Date().toISOString()',
      'Math.random()',
    ].map(keeping),
  ),
  'optional-chains': each([
    keeping("({})?.items.join(',')"),
    keeping('_event.data?.items.join()'),
    script('var o = null; var calls = 0; o?.[(calls += 1)](); last = calls'),
  ]),
  'half-way': each(
    [
      '<assign location="last" expr="90"/><assign location="out" expr="[_event.data.n]"/>',
      keeping('last + 1'),
    ],
    '',
  ),
  'negative-delay': each(
    ['<send event="due" delayexpr="-5"/>', '<send event="due" delayexpr="\'-5ms\'"/>'],
    `<transition event="due">${keeping("'due'")}</transition>${KEEP_ERRORS}`,
  ),
  constants: each(
    [keeping('VAT'), keeping('net(119)'), script('VAT = 21'), keeping('RATES.low'), keeping('VAT + 1')],
    KEEP_ERRORS,
    script(
      'const VAT = 19; const RATES = { low: 7 }; function net(gross) { return (gross * 100) / (100 + VAT); }',
    ),
  ),
  helpers: each(
    ['money.add(1, 2)', 'money.add(last, 2)', 'money.add(last, 3)', 'money.add(last, 4)'].map(keeping),
    '',
    script('const money = { add: (a, b) => a + b };'),
  ),
  'lossy-values': each([
    script("var m = new Map(); m['a'] = 3; var frozen = Object.freeze({ n: 1 })"),
    keeping("m['a']"),
    keeping('Object.isFrozen(frozen)'),
    keeping("m['a']"),
  ]),
  unparsed: {
    scxml: chart(`
      <transition event="pay" cond="(pings as number) > 100">${keeping("'review'")}</transition>
      <transition event="pay">${keeping("'approved'")}</transition>
      <transition event="run">${script('let let = ;')}</transition>`),
    events: ['pay', 'run', 'pay'],
  },
  'empty-guard': {
    scxml: chart(`
      <state id="first">
        <transition event="go" cond="" target="taken"/>
        <transition event="go" target="passed"/>
      </state>
      <state id="taken"/>
      <state id="passed"><transition event="back" target="first"/></state>`),
    events: ['go', 'back', 'go'],
  },
  'nested-parallels': {
    scxml: chart(`
      <parallel id="outer">
        <transition event="done.state">${keeping('_event.name')}</transition>
        ${FINISHING('a')}
        <parallel id="inner">${FINISHING('b')}${FINISHING('c')}</parallel>
      </parallel>`),
    events: ['a', 'b', 'c'],
  },
  cron: each(
    [
      '<vt:reminder name="quarter" event="tick" cron="*/15 2-3 25 10 *" timezone="Europe/Berlin"/>',
      '<vt:reminder name="noon" event="tick" cron="0 0 12 * * ?"/>',
    ],
    `<transition event="tick">${keeping('Date.now()')}</transition>`,
  ),
};
