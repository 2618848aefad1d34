import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import * as facade from 'vertep';
import { MemoryStore, createHandler, createNode, readScxml, readYaml } from 'vertep';
import { beforeAll, describe, expect, test } from 'vitest';
import { createProgram } from '../../vertep/src/cli/program.js';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const FENCE = /^( *)```(\w*)\n(.*?)^\1```/gms;

const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name));
const pages = [
  ...['.', 'docs'].flatMap(filesIn).filter((path) => path.endsWith('.md')),
  ...['packages', 'examples'].flatMap(filesIn).map((folder) => join(folder, 'README.md')),
]
  .filter((page) => existsSync(join(ROOT, page)))
  .map((page) => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

function samplesIn(language) {
  return pages.flatMap(({ page, text }) =>
    Array.from(text.matchAll(FENCE))
      .filter((match) => match[2] === language)
      .map(({ 3: code, index }) => {
        const line = text.slice(0, index).split('\n').length;
        return { name: `${page}:${line}`, page, line, code };
      }),
  );
}

describe('TypeScript samples', () => {
  const samples = samplesIn('ts');
  // They are placed among the examples, whose dependencies include the libraries that samples use.
  const fileOf = (sample) => join(ROOT, `examples/sample-${samples.indexOf(sample)}.ts`);
  let program;

  beforeAll(() => {
    const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), (path) => ts.sys.readFile(path));
    const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
    const forSamples = { ...options, declaration: false, moduleDetection: ts.ModuleDetectionKind.Force };
    const files = new Map(samples.map((sample) => [fileOf(sample), sample.code]));
    const host = ts.createCompilerHost(forSamples);
    host.readFile = (path) => files.get(path) ?? ts.sys.readFile(path);
    program = ts.createProgram([...files.keys()], forSamples, host);
  });

  test.each(samples)('$name type-checks', (sample) => {
    const file = program.getSourceFile(fileOf(sample));
    const problems = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) => {
        const line = sample.line + 1 + file.getLineAndCharacterOfPosition(start).line;
        return `${sample.page}:${line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
      },
    );
    expect(problems.join('\n')).toBe('');
  });
});

describe('the manual', () => {
  const manual = pages.filter(({ page }) => /^(docs\/|README|CHANGELOG)/.test(page));

  test('has at most 30,000 words, as `wc -w` counts them', () => {
    expect(manual.flatMap(({ text }) => text.match(/\S+/g)).length).toBeLessThanOrEqual(30_000);
  });

  test('imports nothing from `@vertep/*`, which an install from git does not offer', () => {
    expect(manual.filter(({ text }) => text.includes("from '@vertep/")).map(({ page }) => page)).toEqual([]);
  });

  test('has each page in the README’s table', () => {
    const table = manual.find(({ page }) => page === 'README.md').text.split('## Docs')[1];
    const others = manual.map(({ page }) => page).filter((page) => page !== 'README.md');
    expect(others.filter((page) => !table.includes(`](${page})`))).toEqual([]);
  });

  test('shows every value that the facade’s root exports', () => {
    const words = new Set(manual.flatMap(({ text }) => text.match(/\w+/g)));
    expect(Object.keys(facade).filter((name) => !words.has(name))).toEqual([]);
  });

  test('names every command', () => {
    const text = readFileSync(join(ROOT, 'docs/command.md'), 'utf8');
    const names = createProgram().commands.map((command) => command.name());
    expect(names.filter((name) => !new RegExp(`\`(vertep )?${name}[ \`]`).test(text))).toEqual([]);
  });

  test('names every HTTP route', async () => {
    const text = readFileSync(join(ROOT, 'docs/http.md'), 'utf8');
    await using node = createNode({ storage: new MemoryStore() });
    await node.start();
    const response = await createHandler(node)(new Request('http://localhost/v1/openapi.json'));
    const { paths } = await response.json();
    expect(Object.keys(paths).filter((path) => !new RegExp(`${path}[\`?]`).test(text))).toEqual([]);
  });
});

describe('chart samples', () => {
  const charts = [
    ...samplesIn('xml')
      .filter(({ code }) => /^\s*(<\?xml.*\s*)?<scxml/.test(code))
      .map((sample) => ({ ...sample, read: readScxml })),
    ...samplesIn('yaml').map((sample) => ({ ...sample, read: readYaml })),
  ];

  test.each(charts)('$name loads with no warning', ({ code, read }) => {
    expect(read(code).warnings).toEqual([]);
  });
});

describe('links', () => {
  const prose = (text) => text.replace(FENCE, '');

  /** The anchors that GitHub gives to a page's headings. */
  const anchorsOf = (path) =>
    Array.from(prose(readFileSync(path, 'utf8')).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

  function leadsSomewhere(page, link) {
    const [file, anchor] = link.split('#');
    const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
    return existsSync(path) && (!anchor || !path.endsWith('.md') || anchorsOf(path).includes(anchor));
  }

  test.each(pages)('those in $page lead somewhere', ({ page, text }) => {
    const withoutCode = prose(text).replace(/`[^`\n]*`/g, '');
    const links = Array.from(withoutCode.matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g), ([, link]) => link);
    expect(links.filter((link) => !leadsSomewhere(page, link)).join(' ')).toBe('');
  });
});
