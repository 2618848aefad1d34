import { Composer, type CST, Lexer, type LineCounter, type ParsedNode, Parser, type YAMLError } from 'yaml';
import type { Reading } from './reading.js';
import { depthLimit } from './tree.js';

/** The mends for what goes wrong when code or a wildcard is written without quotes. */
const MENDS: Partial<Record<YAMLError['code'], string>> = {
  BAD_ALIAS: '; put the wildcard `*` in quotes',
  TAG_RESOLVE_FAILED: '; put code that starts with `!` in quotes',
  BLOCK_AS_IMPLICIT_KEY: '; check the indentation, and put code that contains `: ` in quotes',
};

/** What pasting leaves behind. The parser only reports its consequences, often on another line. */
const PASTED: [RegExp, string][] = [
  [/^```/m, 'this is a Markdown fence; remove it, and the one at the end'],
  [/^ *\t[ \t]*[^\s#]/m, 'this line is indented with a tab; use spaces'],
  [/(?:^ *|[:-])\u00a0/m, 'there is a no-break space (U+00A0) here; use an ordinary space'],
];

/** The one document in a YAML text. Throws a `ChartError` with all its syntax errors. */
export function parseDocument(reading: Reading, text: string, lines: LineCounter): ParsedNode | null {
  // The library compares every two keys of a mapping, so duplicates are found later instead.
  const composer = new Composer({ uniqueKeys: false, schema: 'core', resolveKnownTags: false, merge: false });
  const [document, second] = composer.compose(tokens(reading, text, lines), true, text.length);
  for (const [pattern, message] of document?.errors.length ? PASTED : []) {
    const offset = text.search(pattern);
    if (offset >= 0) reading.warning(offset, 'syntax', message);
  }
  for (const { code, message, pos } of [...(document?.errors ?? []), ...(document?.warnings ?? [])]) {
    if (code === 'RESOURCE_EXHAUSTION') {
      reading.error(
        pos[0],
        'limit-exceeded',
        'the YAML parser ran out of stack here; nest the chart less deeply',
      );
      break;
    }
    reading.error(
      pos[0],
      'syntax',
      `not valid YAML: ${message.replace(/\p{Cc}/gu, ' ')}${MENDS[code] ?? ''}`,
    );
  }
  if (second)
    reading.error(second.range[0], 'syntax', 'a file holds one chart; move this document to another');
  reading.stopOnErrors();
  return document?.contents ?? null;
}

/** Feeds the parser a lexeme at a time, to stop at the nesting limit before the recursive stages meet it. */
function* tokens(reading: Reading, text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const maxDepth = depthLimit(reading.limits);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > maxDepth) reading.pastLimit(parser.offset, 'chartNesting');
  }
  yield* parser.end();
}
