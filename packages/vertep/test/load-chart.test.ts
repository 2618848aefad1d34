import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { chartLoaders } from '@vertep/core';
import { chartVersion, writeTurtle } from '@vertep/rdf';
import { writeYaml } from '@vertep/yaml';
import { loadChart, readScxml, readYaml } from 'vertep';

const scxml = (body) => `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">\n${body}\n</scxml>`;
const invoking = (src) => scxml(`<state id="a"><invoke src="${src}"/></state>`);
const withData = (src) => scxml(`<datamodel><data id="d" src="${src}"/></datamodel><state id="a"/>`);
const CAFE = scxml('<state id="café"/>');
const cafe = readScxml(CAFE).chart;

/** Writes files into a new folder, and gives a function from a name to its path. */
function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'vertep-charts-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name) => join(folder, name);
}

test.each([
  ['a.SCXML', CAFE],
  ['a.xml', `\uFEFF${CAFE.replaceAll('\n', '\r\n')}`],
  ['utf16le.scxml', Buffer.from(`\uFEFF<?xml version="1.0" encoding="UTF-16"?>${CAFE}`, 'utf16le')],
  ['utf16be.scxml', Buffer.from(`\uFEFF${CAFE}`, 'utf16le').swap16()],
  ['latin1.scxml', Buffer.from(`<?xml version="1.0" encoding="ISO-8859-1"?>${CAFE}`, 'latin1')],
  ['a.yaml', writeYaml(cafe)],
  ['utf16.Yml', Buffer.from(`\uFEFF${writeYaml(cafe).replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['a.json', '{"states": {"café": {}}}'],
  ['a.ttl', writeTurtle(cafe)],
])('%s gives the same chart', async (name, content) => {
  expect((await loadChart(folderOf({ [name]: content })(name))).chart).toEqual(cafe);
});

test('bytes that are not in the encoding of the file are refused, or warned of in a comment', async () => {
  const path = folderOf({
    'a.scxml': Buffer.from(CAFE, 'latin1'),
    'b.scxml': Buffer.from(scxml('<state/><!-- café -->'), 'latin1'),
  });
  await expect(loadChart(path('a.scxml'))).rejects.toMatchObject({
    diagnostics: [{ code: 'bad-encoding', file: path('a.scxml'), line: 2, column: 15 }],
  });
  expect((await loadChart(path('b.scxml'))).warnings).toMatchObject([{ code: 'bad-encoding' }]);
});

test('code that does not parse is a warning', () => {
  const warning = [{ code: 'syntax-error', severity: 'warning', line: 2 }];
  expect(readScxml(scxml('<state><transition event="e" cond="1 +"/></state>')).warnings).toMatchObject(
    warning,
  );
  expect(readYaml('states:\n  a: { on: { e: { cond: 1 + } } }').warnings).toMatchObject(warning);
});

test('a missing file, a folder and an unknown extension are refused by name', async () => {
  const path = folderOf({ 'a.txt': CAFE, 'b.scxml/x': '' });
  await expect(loadChart(path('none.scxml'))).rejects.toMatchObject({ code: 'source-not-found' });
  await expect(loadChart(path('b.scxml'))).rejects.toMatchObject({ code: 'source-unreadable' });
  await expect(loadChart(path('a.txt'))).rejects.toMatchObject({ code: 'unknown-format' });
});

test('the files that src names become part of the chart and its version', async () => {
  const load = async (data) => {
    const path = folderOf({
      'a.scxml': scxml('<script src="my%20lib.js"/><state id="a"><invoke src="file:sub/b.scxml"/></state>'),
      'my lib.js': 'var a;\r\nvar b;\r\n',
      'sub/b.scxml': withData('d.json'),
      'sub/d.json': data,
    });
    return (await loadChart(pathToFileURL(path('a.scxml')))).chart;
  };
  const chart = await load('[1]');
  expect(chart.scripts[0].source).toBe('var a;\nvar b;');
  expect(chart.states[0].invokes[0].chart.data).toEqual([{ id: 'd', content: '[1]' }]);
  expect(chartVersion(await load('[1]'))).toBe(chartVersion(chart));
  expect(chartVersion(await load('[2]'))).not.toBe(chartVersion(chart));
});

test.each([
  '../secret',
  'file:../secret',
  '%2e%2e/secret',
  '../absent',
  'link',
  'up/secret',
  '../charts2/x',
  'ABSOLUTE',
])('src="%s" is refused for leaving the folder', async (src) => {
  const path = folderOf({ secret: 'x', 'charts2/x': 'x', 'charts/a.scxml': '' });
  writeFileSync(path('charts/a.scxml'), withData(src.replace('ABSOLUTE', path('secret'))));
  symlinkSync(path('secret'), path('charts/link'));
  symlinkSync(path(''), path('charts/up'));
  await expect(loadChart(path('charts/a.scxml'))).rejects.toMatchObject({
    diagnostics: [{ code: 'source-outside-folder', line: 2 }],
  });
});

test('a src that is no file is refused', async () => {
  const path = folderOf({ 'a.scxml': withData('urn:data') });
  await expect(loadChart(path('a.scxml'))).rejects.toMatchObject({
    diagnostics: [{ code: 'source-not-a-file' }],
  });
});

test('missing data is a warning, and keeps its src for run time', async () => {
  const { chart, warnings } = await loadChart(folderOf({ 'a.scxml': withData('none.json') })('a.scxml'));
  expect(chart.data).toEqual([{ id: 'd', src: 'none.json' }]);
  expect(warnings).toMatchObject([{ code: 'source-not-found' }]);
});

test('a problem in an invoked file names that file, once', async () => {
  const path = folderOf({
    'a.scxml': invoking('b.scxml'),
    'b.scxml': scxml('<state id="x"/>\n<state id="y"/>'),
  });
  expect((await loadChart(path('a.scxml'))).warnings).toMatchObject([{ file: path('b.scxml'), line: 3 }]);
});

test('a chart that invokes itself keeps its src, for a loader that stays in the folder', async () => {
  const path = folderOf({ 'in/a.scxml': invoking('a.scxml'), 'out.scxml': CAFE });
  const { chart } = await loadChart(path('in/a.scxml'));
  expect(chart.states[0].invokes[0].src).toBe('a.scxml');
  expect(await chartLoaders.get(chart)('a.scxml')).toEqual(chart);
  await expect(chartLoaders.get(chart)('../out.scxml')).rejects.toMatchObject({
    code: 'source-outside-folder',
  });
});

test('the size limit covers every file each time that it is pulled in', async () => {
  const twice = (next) =>
    scxml(`<state id="a"><invoke src="${next}.scxml"/><invoke src="${next}.scxml"/></state>`);
  const files = Object.fromEntries(
    Array.from({ length: 40 }, (_, index) => [`${index}.scxml`, twice(index + 1)]),
  );
  const loading = loadChart(folderOf({ ...files, '40.scxml': CAFE })('0.scxml'), {
    limits: { chartBytes: 50_000 },
  });
  await expect(loading).rejects.toMatchObject({ code: 'limit-exceeded', limit: 'chartBytes' });
});
