import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Chart, ReadOptions } from '@vertep/core';
import { chartFromQuads, chartToQuads, chartVersion, readTurtle, writeTurtle } from '@vertep/rdf';
import { readScxml, writeScxml } from '@vertep/scxml';
import { defineChart, readYaml, writeYaml } from '@vertep/yaml';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arbitraryChart } from './formats/arbitrary-chart.js';

const SHARED = fileURLToPath(new URL('../../../../shared/scxml', import.meta.url));
const RUNS = { seed: 20, numRuns: 100, endOnFailure: true };

const AWKWARD = ['a', 'b', '0', '12', '1.0', '1e3', 'true', 'null', '~', '__proto__', '<<', '---', 'é', '😀'];
const PUNCTUATION = `# : - ? * & ! | > < ' " % @ \` \\ / . , [ ] { } ]]> &amp;`.split(' ');
const joined = (units: string[], minLength: number) =>
  fc.array(fc.constantFrom(...units), { minLength, maxLength: 5 }).map((parts) => parts.join(''));
const word = fc.oneof(fc.constantFrom(...AWKWARD), joined([...AWKWARD, ...PUNCTUATION], 1));
const text = fc.oneof(word, joined([...AWKWARD, ...PUNCTUATION, ...Array.from('    \n\n\n\t\r')], 0));

async function expectToSurviveYamlAndRdf(chart: Chart): Promise<void> {
  expect(readYaml(writeYaml(chart)).chart).toStrictEqual(chart);
  expect(chartFromQuads(chartToQuads(chart))).toStrictEqual(chart);
  expect((await readTurtle(writeTurtle(chart))).chart).toStrictEqual(chart);
}

test('any chart survives YAML, quads and Turtle', async () => {
  const anyText = fc.oneof(text, joined(Array.from(' \n\ta\0\x1b\x7f\x85\u00a0\u2028\ufeff\ud800'), 0));
  const charts = arbitraryChart({ word, text: anyText, body: anyText });
  await fc.assert(fc.asyncProperty(charts, expectToSurviveYamlAndRdf), RUNS);
});

test('any chart whose text XML can hold survives SCXML', () => {
  // SCXML cannot tell inline text that is only white space from none.
  const body = text.map((inner) => `x${inner}x`);
  fc.assert(
    fc.property(arbitraryChart({ word, text, body }), (chart) => {
      expect(readScxml(writeScxml(chart)).chart).toStrictEqual(chart);
    }),
    RUNS,
  );
});

test('one chart written by hand in each format has one version', () => {
  const scxml = `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
    <datamodel><data id="total" expr="0"/></datamodel>
    <script>
      function net(amount) {
        return amount * 0.9;
      }
    </script>
    <!-- Waits for the payment. -->
    <state id="open" vt:defer="ship">
      <transition event="pay" cond="_event.data > 0" target="paid">
        <assign location="total" expr="net(_event.data)"/>
      </transition>
    </state>
    <final id="paid"/>
  </scxml>`;
  const yaml = `
    states:
      open:
        on:
          pay:
            target: paid
            cond: _event.data > 0
            actions: { assign: { total: net(_event.data) } }
        defer: ship
      paid: { type: final }
    data: { total: 0 }
    script: |
      function net(amount) {
        return amount * 0.9;
      }`;
  const defined = defineChart({
    data: { total: 0 },
    script: 'function net(amount) {\nreturn amount * 0.9;\n}',
    states: {
      open: {
        defer: 'ship',
        on: {
          pay: {
            cond: '_event.data > 0',
            target: 'paid',
            actions: { assign: { total: 'net(_event.data)' } },
          },
        },
      },
      paid: { type: 'final' },
    },
  });
  expect(chartVersion(readScxml(scxml).chart)).toBe(chartVersion(defined));
  expect(chartVersion(readYaml(yaml).chart)).toBe(chartVersion(defined));
});

test.skipIf(!existsSync(SHARED))("the W3C's charts and those from editors survive every format", async () => {
  const files = readdirSync(SHARED, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.scxml'),
  );
  expect(files.length).toBeGreaterThan(190);
  for (const file of files) {
    const path = join(SHARED, file);
    const readSource = (src: string) => readFileSync(join(dirname(path), src.replace(/^file:/, '')), 'utf8');
    const options: ReadOptions = {
      file,
      readSource,
      readChart: (src) => readScxml(readSource(src), options),
    };
    const { chart } = readScxml(readFileSync(path, 'utf8'), options);
    expect(readScxml(writeScxml(chart)).chart, file).toStrictEqual(chart);
    await expectToSurviveYamlAndRdf(chart);
  }
});
