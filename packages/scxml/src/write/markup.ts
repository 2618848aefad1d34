import { VertepError } from '@vertep/core';
import type { TextFields } from '../grammar.js';
import { escapeAttribute, escapeText } from '../xml/escape.js';

/** Attributes to write. One that is undefined or an empty list is left out. */
export type Attributes = Record<string, string | string[] | undefined>;

/** An element to write, with either children or text. */
export interface Markup {
  name: string;
  attributes: Attributes;
  inside: Markup[] | string;
}

const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;

/** An element. */
export function element(name: string, attributes: Attributes, inside: Markup[] | string = []): Markup {
  // The reader drops the white space around text, and so an empty text too, unless it is told not to.
  const fragile = typeof inside === 'string' && (inside === '' || inside !== inside.trim());
  return { name, attributes: fragile ? { ...attributes, 'xml:space': 'preserve' } : attributes, inside };
}

/** The fields of a table, under the names of their attributes. */
export function attributesOf(node: object, table: TextFields): Attributes {
  return Object.fromEntries(
    Object.entries(table).map(([attribute, field]) => [attribute, (node as Attributes)[field]]),
  );
}

/** Whether an element or any of its descendants has something in Vertep's namespace. */
export function usesExtensions({ name, attributes, inside }: Markup): boolean {
  return (
    [name, ...written(attributes).map(([key]) => key)].some((key) => key.startsWith('vt:')) ||
    (typeof inside !== 'string' && inside.some(usesExtensions))
  );
}

/** An element as indented lines. */
export function render({ name, attributes, inside }: Markup, indent = ''): string {
  const tag = written(attributes).reduce(
    (text, [key, value]) => `${text} ${key}="${escapeAttribute(legal(value))}"`,
    name,
  );
  if (typeof inside === 'string') return `${indent}<${tag}>${renderText(legal(inside))}</${name}>\n`;
  if (inside.length === 0) return `${indent}<${tag}/>\n`;
  return `${indent}<${tag}>\n${inside.map((child) => render(child, `${indent}  `)).join('')}${indent}</${name}>\n`;
}

function written(attributes: Attributes): [string, string][] {
  return Object.entries(attributes).flatMap(([key, value]): [string, string][] => {
    if (typeof value === 'string') return [[key, value]];
    return value?.length ? [[key, value.join(' ')]] : [];
  });
}

function renderText(text: string): string {
  return /[<&]/.test(text) && !/\]\]>|\r/.test(text) ? `<![CDATA[${text}]]>` : escapeText(text);
}

function legal(text: string): string {
  const code = NOT_XML.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  if (code === undefined) return text;
  const message = `XML cannot hold the character U+${code} in ${JSON.stringify(text.slice(0, 80))}; write it as \\u${code} in an expression, or keep the chart in YAML.`;
  throw new VertepError('unwritable-character', message);
}
