import { type Limits, VT_NAMESPACE } from '@vertep/core';
import { SaxesParser } from 'saxes';

/** A name as written, and what it resolves to. `offset` is where it starts in the text. */
export interface XmlName {
  name: string;
  prefix: string;
  local: string;
  uri: string;
  offset: number;
}

/** An attribute or a namespace declaration. */
export interface XmlAttribute extends XmlName {
  value: string;
}

/** An element. Comments and processing instructions are left out. */
export interface XmlElement extends XmlName {
  attributes: XmlAttribute[];
  children: (XmlElement | string)[];
}

/** Something wrong with the XML itself. */
export interface XmlProblem {
  offset: number;
  code: string;
  message: string;
}

/** The namespace of `xmlns` attributes. */
export const XMLNS_NAMESPACE = 'http://www.w3.org/2000/xmlns/';

/** What a prefix resolves to when nothing declares it. No namespace can be this, as XML has no U+0000. */
export const UNDECLARED = '\0';

const STATE_ELEMENTS = new Set(['state', 'parallel', 'final', 'history']);

/** Ends the parse, since whatever follows ill-formed XML is guesswork. */
class Stop extends Error {
  constructor(readonly problem: XmlProblem) {
    super(problem.message);
  }
}

/** Parses text whose line ends are normalised. There is no root if the text is not well-formed. */
export function parseTree(text: string, limits: Limits): { root?: XmlElement; problems: XmlProblem[] } {
  const problems: XmlProblem[] = [];
  try {
    return { root: buildTree(text, limits, problems), problems };
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return { problems: [...problems, error.problem] };
  }
}

function buildTree(text: string, limits: Limits, problems: XmlProblem[]): XmlElement | undefined {
  // An invoked chart and its state are two levels of nesting in four elements. A few more hold an action.
  const maxDepth = 2 * limits.chartNesting + 8;
  const resolvePrefix = (prefix: string): string | undefined => (prefix === '' ? undefined : UNDECLARED);
  const parser = new SaxesParser({ xmlns: true, resolvePrefix });
  const open: XmlElement[] = [];
  let root: XmlElement | undefined;
  let closed: XmlElement | undefined;
  let tagOffset = 0;
  let states = 0;
  // Where the tag's name ends, and then where each of its attributes does.
  let ends: number[] = [];

  parser.on('error', (error) => {
    throw new Stop(
      describeError(error, text, parser.position, { innermost: open.at(-1), closed, parsedTo: tagOffset }),
    );
  });
  parser.on('doctype', (doctype) => {
    if (!doctype.includes('[')) return;
    const message = 'a DOCTYPE that declares entities or defaults is refused; remove it, and write them out';
    throw new Stop({ offset: Math.max(0, text.indexOf('<!DOCTYPE')), code: 'doctype-refused', message });
  });
  parser.on('opentagstart', () => {
    tagOffset = text.lastIndexOf('<', parser.position - 1);
    ends = [parser.position];
    if (open.length < maxDepth) return;
    const message = `elements nest more than ${maxDepth} deep; flatten the chart, or raise \`limits.chartNesting\``;
    throw new Stop({ offset: tagOffset, code: 'limit-exceeded', message });
  });
  parser.on('attribute', () => ends.push(parser.position));
  parser.on('opentag', ({ name, prefix, local, uri, attributes }) => {
    // Validation counts states too, but only after a file of a million has been read for seconds.
    if (uri === root?.uri && isState(local, open) && ++states > limits.states) {
      const message = `the chart has more states than the limit of ${limits.states}; split it, or raise \`limits.states\``;
      throw new Stop({ offset: tagOffset, code: 'limit-exceeded', message });
    }
    const element: XmlElement = { name, prefix, local, uri, offset: tagOffset, attributes: [], children: [] };
    element.attributes = Object.values(attributes).map((attribute, index) => ({
      ...attribute,
      offset: text.indexOf(attribute.name, ends[index]),
    }));
    for (const named of [element, ...element.attributes]) {
      if (named.uri === UNDECLARED) problems.push(undeclaredPrefix(named));
    }
    open.at(-1)?.children.push(element);
    open.push(element);
    root ??= element;
  });
  parser.on('closetag', () => (closed = open.pop()));
  parser.on('text', (value) => open.at(-1)?.children.push(value));
  parser.on('cdata', (value) => open.at(-1)?.children.push(value));
  parser.write(text).close();
  return root;
}

/** Whether an element is a state of the outermost chart, rather than XML that the chart holds as data. */
function isState(local: string, ancestors: readonly XmlElement[]): boolean {
  return (
    STATE_ELEMENTS.has(local) &&
    ancestors.every((element, depth) => depth === 0 || STATE_ELEMENTS.has(element.local))
  );
}

function undeclaredPrefix({ prefix, offset }: XmlName): XmlProblem {
  const uri = prefix === 'vt' ? VT_NAMESPACE : '...';
  const message = `the prefix \`${prefix}:\` is not declared; add \`xmlns:${prefix}="${uri}"\` to <scxml>`;
  return { offset, code: 'undeclared-prefix', message };
}

/** How far the parse had come: the open element, the last one closed, and the offset of the last tag. */
interface Progress {
  innermost: XmlElement | undefined;
  closed: XmlElement | undefined;
  parsedTo: number;
}

/** Adds the likely mend to the parser's message, and moves it to the likely cause. */
function describeError(
  error: Error,
  text: string,
  position: number,
  { innermost, closed, parsedTo }: Progress,
): XmlProblem {
  const cause = error.message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
  const at = (offset: number, message: string): XmlProblem => ({
    offset: Math.max(0, offset),
    code: 'malformed-xml',
    message: `the XML is not well-formed: ${message}`,
  });
  // The parser takes all that follows an ampersand for a reference, up to a semicolon or the end.
  const ampersand = text.indexOf('&', text.lastIndexOf(';', position - 2) + 1);
  if (ampersand >= 0 && (cause.includes('entity') || (position >= text.length && ampersand >= parsedTo))) {
    return at(ampersand, '`&` starts no known reference; write `&amp;`');
  }
  const unclosed = cause.startsWith('unexpected close') ? closed : cause.startsWith('unclosed') && innermost;
  if (unclosed)
    return at(
      unclosed.offset,
      `<${unclosed.name}> is not closed; end it with \`</${unclosed.name}>\` or \`/>\``,
    );
  const code = text.charCodeAt(position - 1);
  if (cause.startsWith('disallowed') && code < 0x20 && !/[\t\n]/.test(text.charAt(position - 1))) {
    const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;
    return at(position - 1, `XML does not allow the control character ${name}; remove it`);
  }
  const near = text.slice(Math.max(0, position - 2), position);
  return at(
    position - 1,
    near.includes('<') && cause.startsWith('disallowed') ? 'write `<` as `&lt;`' : cause,
  );
}
