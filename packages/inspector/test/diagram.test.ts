import { existsSync, readFileSync } from 'node:fs';
import { parseXml, statesOf } from '@vertep/core';
import { readScxml } from '@vertep/scxml';
import ELK from 'elkjs/lib/elk.bundled.js';
import { expect, test } from 'vitest';
import { randomChart } from '../../verification/src/random-chart.js';
import { layOut } from '../src/diagram/layout.js';
import { chartToMermaid, chartToSvg } from '../src/index.js';

const chartOf = (body) =>
  readScxml(`<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">${body}</scxml>`).chart;

const player = chartOf(`
  <state id="off"><transition event="power" target="last"/><transition event="party" target="playing loud"/></state>
  <parallel id="on">
    <history id="last" type="deep"><transition target="stopped"/></history>
    <transition event="power" target="off"/>
    <transition event="rewind" target="stopped"/>
    <state id="transport">
      <state id="stopped"><transition event="play" cond="1 &lt; 2" target="playing"/></state>
      <state id="playing"><transition event="tick"/><transition event="reset" target="on"/></state>
    </state>
    <state id="a-region-with-a-rather-long-name">
      <state id="loud"><transition event="louder" target="loud"/><transition event="break" target="gone"/></state>
    </state>
  </parallel>
  <final id="gone"/>`);

const contains = (outer, inner, slack = 0) =>
  inner.x >= outer.x - slack &&
  inner.y >= outer.y - slack &&
  inner.x + (inner.width ?? 0) <= outer.x + outer.width + slack &&
  inner.y + (inner.height ?? 0) <= outer.y + outer.height + slack;
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

async function expectSoundLayout(chart) {
  const { states, arrows } = await layOut(chart, new ELK());
  const boxes = new Map(states.map((box) => [box.state.id, box]));
  for (const state of statesOf(chart)) {
    const box = boxes.get(state.id);
    const children = state.states.map(({ id }) => boxes.get(id));
    if (state.kind !== 'history') expect(box.width).toBeGreaterThan(box.title.length * 7.8);
    expect(children.filter((child) => !contains(box, child))).toEqual([]);
    expect(children.filter((a) => children.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  }
  for (const { step, points } of arrows.filter((arrow) => arrow.step)) {
    expect(contains(boxes.get(step.source), points[0], 1)).toBe(true);
    expect(step.targets.some((id) => contains(boxes.get(id), points.at(-1), 1))).toBe(true);
  }
}

test('children lie inside their parents and apart, and arrows join their states', () =>
  expectSoundLayout(player));

test('a long chart, which is drawn downwards, has room for its titles too', () => {
  const stages = Array.from(
    { length: 6 },
    (_, n) =>
      `<state id="the-long-name-of-stage-${n}"><state id="s${n}"><transition event="next" target="s${(n + 1) % 6}"/></state></state>`,
  );
  return expectSoundLayout(chartOf(stages.join('')));
});

test('random charts are laid out soundly', async () => {
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  for (let count = 0; count < 10; count++) await expectSoundLayout(randomChart(random).chart);
});

const STOPWATCH = new URL('../../../../shared/scxml/from-editors/StopWatch.scxml', import.meta.url);
test.skipIf(!existsSync(STOPWATCH))('a chart from an editor is laid out soundly', () =>
  expectSoundLayout(readScxml(readFileSync(STOPWATCH, 'utf8')).chart),
);

test('the SVG lights the given states with their ancestors', async () => {
  const svg = parseXml(await chartToSvg(player, { active: ['playing'] }));
  const lit = Array.from(svg.getElementsByTagName('g')).filter((g) =>
    g.getAttribute('class').includes('active'),
  );
  expect(lit.map((g) => g.firstChild.textContent)).toEqual(['on', 'transport', 'playing']);
  await expect(chartToSvg(player, { active: ['playin'] })).rejects.toThrow('did you mean `playing`');
});

test('markup in ids, events and conditions stays text', async () => {
  const chart = chartOf(
    '<state id="a"><transition event="go" cond="true" target="b"/></state><state id="b"/>',
  );
  chart.states[0].id = '</text><script>x</script>"\u0000';
  Object.assign(chart.states[0].transitions[0], { events: ['<b>&amp;'], cond: 'a;\n%%{init}%% --> b' });
  const svg = parseXml(await chartToSvg(chart));
  expect(svg.getElementsByTagName('script')).toHaveLength(0);
  expect(Array.from(svg.getElementsByTagName('text'), (text) => text.textContent)).toEqual([
    '</text><script>x</script>"\uFFFD',
    'b',
    '<b>&amp; [a; %%{init}%% --> b]',
  ]);
  const mermaid = chartToMermaid(chart);
  expect(mermaid.trim().split('\n')).toHaveLength(5);
  expect(mermaid.replace(/#\d+;|-->/g, '')).not.toMatch(/[<>&%;{}]/);
});

test('the Mermaid form nests states and parts regions', () => {
  const chart = chartOf(`<parallel id="on"><transition event="stop" target="off"/>
    <state id="left"><state id="idle"><transition event="tick"/></state></state><state id="right"/></parallel><final id="off"/>`);
  expect(chartToMermaid(chart)).toBe(`stateDiagram-v2
  state "on (parallel)" as s1 {
    state "left" as s2 {
      state "idle" as s3
      [*] --> s3
    }
    --
    state "right" as s4
  }
  state "off" as s5
  s5 --> [*]
  [*] --> s1
  s1 --> s5: stop
  s3 --> s3: tick (stays)
`);
});

test('a chart too large to draw is refused, and still has a Mermaid form', async () => {
  const chart = chartOf(Array.from({ length: 2000 }, (_, n) => `<state id="s${n}"/>`).join(''));
  await expect(chartToSvg(chart)).rejects.toMatchObject({ code: 'diagram-too-large' });
  expect(chartToMermaid(chart)).toContain('state "s1999" as s2000');
});
