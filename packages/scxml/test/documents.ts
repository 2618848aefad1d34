import { ChartError } from '@vertep/core';
import { readScxml } from '@vertep/scxml';

export const NAMESPACES = 'xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#"';

/** A document whose body starts on line 2. */
export const scxml = (body, attributes = '') =>
  `<scxml ${NAMESPACES} version="1.0" ${attributes}>\n${body}\n</scxml>`;

/** The errors and warnings of a document. */
export function problems(text, options?) {
  try {
    return readScxml(text, options).warnings;
  } catch (error) {
    if (error instanceof ChartError) return error.diagnostics;
    throw error;
  }
}

/** A chart with every element. */
export const EVERYTHING = scxml(
  `<datamodel><data id="n" expr="0"/><data id="list">[1, 2]</data><data id="doc"><a xmlns="" k="v"><b/></a></data></datamodel>
  <script>function twice(x) { return x &lt; 0 ? 0 : 2 * x; }</script>
  <state id="work" vt:defer="order.* pause">
    <initial><transition target="both"><log label="start"/></transition></initial>
    <history id="resume" type="deep"><transition target="both"/></history>
    <onentry>
      <vt:reminder name="bill" event="bill" cron="0 9 1 * *" timezone="Europe/Paris"/>
      <vt:reminder name="poll" event="poll" period="10min"/>
      <send event="late" id="t" delay="1.5s" namelist="n"><param name="p" expr="1"/></send>
      <if cond="n"><raise event="a"/><elseif cond="list"/><assign location="n">3</assign><else/><cancel sendid="t"/></if>
      <foreach array="list" item="x" index="i"><script>n += x;</script></foreach>
    </onentry>
    <onexit><vt:reminder name="poll" cancel="true"/><vt:migrate to="urn:v2" migration="urn:m"/></onexit>
    <invoke id="child" autoforward="true" vt:restart="on-failure" vt:restart-limit="5" vt:restart-window="1min" vt:restart-backoff="1s">
      <content><scxml version="1.0"><final/></scxml></content>
      <finalize><assign location="n" expr="1"/></finalize>
    </invoke>
    <vt:request event="price" targetexpr="doc" timeout="5s" reply="resume" ontimeout="end" onerror="end"><content expr="n"/></vt:request>
    <parallel id="both"><state id="left"/><state/><transition event="x y" cond="n" target="left" type="internal"/></parallel>
  </state>
  <final id="end"><donedata><param name="n" location="n"/></donedata></final>`,
  'name="all" binding="late" initial="work" vt:unhandled="error" vt:errors="continue"',
);
