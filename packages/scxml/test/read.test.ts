import { expect, test } from 'vitest';
import { LimitError } from '@vertep/core';
import { readScxml, writeScxml } from '@vertep/scxml';
import { EVERYTHING, NAMESPACES, problems, scxml } from './documents.js';

const chartOf = (text, options?) => readScxml(text, options).chart;

test('the extensions are read into the chart', () => {
  const { chart, warnings } = readScxml(EVERYTHING);
  const [work] = chart.states;
  expect(warnings).toEqual([]);
  expect(chart).toMatchObject({ unhandled: 'error', errors: 'continue' });
  expect(work.defer).toEqual(['order.*', 'pause']);
  expect(work.onEntry[0][0]).toStrictEqual({
    kind: 'reminder',
    name: 'bill',
    event: 'bill',
    cron: '0 9 1 * *',
    timezone: 'Europe/Paris',
    cancel: false,
  });
  expect(work.onExit).toStrictEqual([
    [
      { kind: 'reminder', name: 'poll', cancel: true },
      { kind: 'migrate', to: 'urn:v2', migration: 'urn:m' },
    ],
  ]);
  expect(work.invokes[0]).toMatchObject({
    restart: 'on-failure',
    restartLimit: 5,
    restartWindow: '1min',
    restartBackoff: '1s',
  });
  expect(work.requests).toStrictEqual([
    {
      event: 'price',
      targetExpr: 'doc',
      timeout: '5s',
      reply: 'resume',
      onTimeout: 'end',
      onError: 'end',
      namelist: [],
      params: [],
      content: { expr: 'n' },
    },
  ]);
});

test('a chart is plain JSON, and is written without loss', () => {
  const chart = chartOf(EVERYTHING);
  expect(JSON.parse(JSON.stringify(chart))).toStrictEqual(chart);
  expect(chartOf(writeScxml(chart))).toStrictEqual(chart);
});

test.each(['', ' padded\n', 'a\r\nb', '<b>&</b>', ']]><', '\u00a0', '😀\t"'])(
  'the text %j is written without loss',
  (text) => {
    const chart = chartOf(scxml('<state id="a"/>'));
    chart.name = text;
    chart.data.push({ id: 'x', content: text });
    expect(chartOf(writeScxml(chart))).toStrictEqual(chart);
  },
);

test('a character that XML forbids is refused by the writer', () => {
  expect(() => writeScxml({ ...chartOf(EVERYTHING), name: 'bell\u0007' })).toThrow(/U\+0007/);
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte order mark', (text) => `\uFEFF<?xml version="1.0"?>${text}`],
  ['no indentation', (text) => text.replace(/>\s+</g, '><')],
  ['comments', (text) => text.replaceAll('/>', '/><!-- note --><?pi x?>')],
  ['CDATA', (text) => text.replace('[1, 2]', '\n <![CDATA[[1, 2]]]>\n')],
  ['another prefix', (text) => text.replaceAll('vt:', 'v:').replace('xmlns:vt', 'xmlns:v')],
  ['no SCXML namespace', (text) => text.replace('xmlns="http://www.w3.org/2005/07/scxml"', '')],
  ['a plain DOCTYPE', (text) => `<!DOCTYPE scxml>${text}`],
])('%s leaves the chart the same', (_name, change) => {
  expect(chartOf(change(EVERYTHING))).toStrictEqual(chartOf(EVERYTHING));
});

test('editor metadata is ignored wherever a box is moved, and an empty log loads', () => {
  const drawn = (x) =>
    scxml(
      `<qt:editorinfo initialGeometry="${x}"/><state id="a" qt:x="${x}"><qt:editorinfo geometry="${x}"/>
       <transition event="e"><qt:editorinfo movePoint="${x}"/><log/></transition></state>`,
      'xmlns:qt="http://www.qt.io/2015/02/scxml-ext" qt:editorversion="4"',
    );
  const plain = readScxml(scxml('<state id="a"><transition event="e"><log/></transition></state>'));
  expect(readScxml(drawn(1))).toStrictEqual(plain);
  expect(readScxml(drawn(2))).toStrictEqual(plain);
});

test('inline XML keeps the namespaces that it inherits', () => {
  const text = scxml(
    '<datamodel><data id="d"> <p:a z="1" p:k="&lt;"><b xmlns="">x</b></p:a> </data></datamodel><state id="a"/>',
    'xmlns:p="urn:p"',
  );
  expect(chartOf(text).data[0].content).toBe('<p:a p:k="&lt;" xmlns:p="urn:p" z="1"><b>x</b></p:a>');
});

test('without readers, data and invoke keep their src and a script cannot', () => {
  const chart = chartOf(
    scxml('<datamodel><data id="d" src="d.json"/></datamodel><state id="a"><invoke src="c.scxml"/></state>'),
  );
  expect([chart.data[0].src, chart.states[0].invokes[0].src]).toEqual(['d.json', 'c.scxml']);
  expect(problems(scxml('<script src="s.js"/><state id="a"/>'))).toMatchObject([
    { code: 'source-unavailable' },
  ]);
});

test('states may nest to the limit and no deeper', () => {
  const nested = (depth) => scxml('<state>'.repeat(depth) + '</state>'.repeat(depth));
  expect(problems(nested(200))).toEqual([]);
  expect(problems(nested(201))).toMatchObject([{ code: 'limit-exceeded', line: 2 }]);
  expect(problems(nested(100_000))).toMatchObject([{ code: 'limit-exceeded' }]);
});

test('invoked charts may nest to the limit', () => {
  const text = `<scxml ${NAMESPACES}>${'<state><invoke><content><scxml>'.repeat(99)}<final/>${'</scxml></content></invoke></state>'.repeat(99)}</scxml>`;
  expect(problems(text)).toEqual([]);
});

test('a chart may have 20,000 states and no more', () => {
  const wide = (count) => scxml(`<parallel>${'<state/>'.repeat(count - 1)}</parallel>`);
  expect(problems(wide(20_000))).toEqual([]);
  expect(problems(wide(20_001))).toMatchObject([{ code: 'limit-exceeded' }]);
});

test('the size limit counts bytes', () => {
  expect(() => readScxml(scxml(`<!--${'é'.repeat(4_200_000)}--><state/>`))).toThrow(LimitError);
});
