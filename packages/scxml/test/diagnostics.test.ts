import { expect, test } from 'vitest';
import { readScxml } from '@vertep/scxml';
import { problems, scxml } from './documents.js';

const inState = (body) => scxml(`<state id="a">${body}</state>`);
const onEntry = (body) => inState(`<onentry>${body}</onentry>`);

test('all problems come at once, in file order, each with its place and mend', () => {
  const text = scxml(`<state id="open">
  <transition event="pay"
              target="shiped"/>
  <onentry><sned event="x"/></onentry>
</state>
<state id="shipped" intial="x"/>`);
  expect(() => readScxml(text, { file: 'order.scxml' })).toThrow(
    [
      'order.scxml:4:15: error: no state `shiped`; did you mean `shipped`?',
      'order.scxml:5:12: error: there is no element <sned>; did you mean `send`?',
      'order.scxml:7:21: error: <state> has no attribute `intial`; did you mean `initial`?',
    ].join('\n'),
  );
});

test.each([
  ['unsupported-datamodel', '`jexl`', scxml('<state/>', 'datamodel="jexl"')],
  ['doctype-refused', 'entities', `<!DOCTYPE scxml [<!ENTITY a "b">]>${scxml('<state id="&a;"/>')}`],
  ['undeclared-prefix', 'xmlns:vt="https://w3id.org/vertep/vt#"', '<scxml><state vt:defer="x"/></scxml>'],
  [
    'wrong-namespace',
    'https://w3id.org/vertep/vt#',
    '<scxml xmlns:vt="https://w3id.org/vertep/vt"><state vt:defer="x"/></scxml>',
  ],
  ['not-scxml', '<html>', '<html/>'],
  ['not-scxml', 'http://www.w3.org/2005/07/scxml', '<scxml xmlns="https://www.w3.org/2005/07/scxml"/>'],
  ['malformed-xml', 'root element', ''],
  ['malformed-xml', '&amp;', inState('<transition cond="a && b" target="a"/>')],
  ['malformed-xml', '&amp;', onEntry('<script>a && b;</script>')],
  ['malformed-xml', '&lt;', inState('<transition cond="a < b" target="a"/>')],
  ['malformed-xml', '&lt;', onEntry('<script>a < b</script>')],
  ['malformed-xml', '<transition> is not closed', inState('<transition event="e">')],
  ['unknown-attribute', '`vt:defer`', scxml('<state defer="x"/>')],
  ['unknown-attribute', '`vt:defer`', scxml('<state vt:deffer="x"/>')],
  ['unknown-element', '`vt:request`', inState('<request/>')],
  ['unknown-element', '<x:mail> is not an action', onEntry('<x:mail xmlns:x="urn:x"/>')],
  ['misplaced-element', '<onentry>', inState('<log/>')],
  ['malformed-xml', 'U+001B', onEntry('<log label="\u001b[31m"/>')],
  ['unexpected-text', '`left over`', inState('<onentry/> left over <onexit/>')],
  ['unexpected-text', '<content>', onEntry('<send event="e">hello</send>')],
  ['repeated-element', '<content>', onEntry('<send><content/><content/></send>')],
  ['invalid-value', '`dead-letter`', scxml('<state/>', 'vt:unhandled="deadletter"')],
  ['invalid-value', '`on-failure`', inState('<invoke type="f" vt:restart="onfailure"/>')],
  ['invalid-value', 'whole number', inState('<invoke type="f" vt:restart-limit="-1"/>')],
  ['invalid-value', '`true` or `false`', inState('<invoke type="f" autoforward="yes"/>')],
  ['invalid-duration', '`5m`', onEntry('<send event="e" delay="5m"/>')],
  ['invalid-duration', '1ms', onEntry('<vt:reminder name="r" event="e" period="0s"/>')],
  ['invalid-cron', 'minute', onEntry('<vt:reminder name="r" event="e" cron="daily"/>')],
  [
    'invalid-timezone',
    '`Europe/Paris`',
    onEntry('<vt:reminder name="r" event="e" cron="0 9 * * *" timezone="Europe/Pari"/>'),
  ],
  ['missing-attribute', '`period` or `cron`', onEntry('<vt:reminder name="r" event="e"/>')],
  ['missing-attribute', '`target` or `targetexpr`', inState('<vt:request event="e"/>')],
  ['missing-attribute', '`event`', onEntry('<raise/>')],
  ['missing-attribute', '`cond`', inState('<transition/>')],
  ['conflicting-attributes', '`eventexpr`', onEntry('<send event="e" eventexpr="e"/>')],
  ['misplaced-else', 'else', onEntry('<if cond="1"><else/><elseif cond="2"/></if>')],
  ['unknown-state', '`done`', inState('<vt:request event="e" target="urn:t" reply="done"/>')],
  ['duplicate-id', '`a`', inState('<state id="a"/>')],
  ['target-outside-state', '`b`', scxml('<state id="a" initial="b"/><state id="b"/>')],
  ['invalid-history', 'exactly one', inState('<history id="h"/><state/>')],
  ['invalid-history', 'leads back', inState('<history id="h"><transition target="h"/></history><state/>')],
  ['needs-datamodel', '`script`', scxml('<script>1</script><state/>', 'datamodel="null"')],
  ['no-states', 'at least one', scxml('')],
  [
    'unknown-state',
    '`a`',
    inState('<invoke><content><scxml initial="a"><final id="b"/></scxml></content></invoke>'),
  ],
])('%s is the one error, and mentions %s', (code, mention, text) => {
  expect(problems(text)).toMatchObject([
    { severity: 'error', code, message: expect.stringContaining(mention) },
  ]);
});

test('a stray ampersand is reported where it stands', () => {
  expect(problems(onEntry('\n<log expr="a &amp; b"/>\n<log expr="a && b"/>\n\n'))).toMatchObject([
    { line: 4, column: 14 },
  ]);
});

test('only the outermost unreachable state is warned of', () => {
  const { warnings } = readScxml(scxml('<state id="a"/>\n<state id="b"><state id="c"/></state>'));
  expect(warnings).toMatchObject([{ severity: 'warning', code: 'unreachable-state', line: 3, column: 1 }]);
});
