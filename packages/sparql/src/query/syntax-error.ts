import { messageOf } from '@vertep/core';
import { QueryError } from './errors.js';

/** Comments, IRIs, strings and variables, or else a prefix with its colon. */
const PREFIXES =
  /#.*|<[^\s<>]*>|("""|'''|"|')(?:\\.|[^\\])*?\1|[?$][\p{L}\p{N}_]+|([\p{L}\p{N}_.-]*):[\p{L}\p{N}_:.-]*/gu;
const LONGEST_EXCERPT = 40;

/** The parser's failure as an error with its place. The parser tells that only in its message, in several ways. */
export function syntaxError(sparql: string, cause: unknown): QueryError {
  const [offset, problem] = read(sparql, messageOf(cause));
  if (offset === undefined)
    return new QueryError('query-syntax', `The query is not valid SPARQL. ${problem}`, { cause });
  const lines = sparql.slice(0, offset).split(/\r\n?|\n/);
  const [line, column] = [lines.length, lines.at(-1)!.length + 1];
  const message = `The query is not valid SPARQL at line ${line}, column ${column}. ${problem}`;
  return new QueryError('query-syntax', message, { cause, line, column });
}

function read(sparql: string, message: string): [offset: number | undefined, problem: string] {
  const [, prefix] = /^Unknown prefix: (.*)$/.exec(message) ?? [];
  if (prefix !== undefined) {
    const use = Array.from(sparql.matchAll(PREFIXES)).find((found) => found[2] === prefix);
    return [use?.index, `The prefix ${prefix}: is not declared. Add PREFIX ${prefix}: <…> before the query.`];
  }
  const [, token] = /^Expecting --> (.{1,20}) <-- but found/m.exec(message) ?? [];
  const expected = token === undefined ? '' : ` Expected ${token}`;
  if (message.startsWith('Parse error\n')) return [sparql.trimEnd().length, `It ends too soon.${expected}`];
  const [, characterAt] = /^unexpected character: .* at offset: (\d+)/s.exec(message) ?? [];
  const [, line, dashes] = /^Parse error on line (\d+)\n[^\n]*\n(-*)\^/.exec(message) ?? [];
  if (characterAt === undefined && line === undefined) return [undefined, message];
  const offset = line === undefined ? Number(characterAt) : lineStart(sparql, Number(line)) + dashes!.length;
  // The lexer may have taken the start of a misspelt word for a keyword.
  const start =
    offset -
    (/\w/.test(sparql[offset] ?? '')
      ? (/(?<![\w?$:])[a-z]*$/i.exec(sparql.slice(Math.max(0, offset - LONGEST_EXCERPT), offset))?.[0]
          .length ?? 0)
      : 0);
  const [word] = /^(?:\w+|\S*)/.exec(sparql.slice(start, start + LONGEST_EXCERPT))!;
  return [start, `${word} does not belong there.${expected}`];
}

/** The parser counts CR and LF as a line each. */
function lineStart(sparql: string, line: number): number {
  const end = Array.from(sparql.matchAll(/[\r\n]/g))[line - 2];
  return end ? end.index + 1 : 0;
}
