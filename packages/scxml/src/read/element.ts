import { SCXML_NAMESPACE, VT_NAMESPACE, didYouMean, isBlank, quote } from '@vertep/core';
import { GRAMMAR, HOLDS_CONTENT, type Rule, type TextFields } from '../grammar.js';
import { serializeInline } from '../xml/inline-xml.js';
import { UNDECLARED, type XmlAttribute, type XmlElement, type XmlName } from '../xml/tree.js';
import { blanksToDrop } from './blanks.js';
import type { Reading } from './reading.js';

/** Editors put such elements among executable content too, where any other would be an action that never ran. */
const EDITOR_METADATA = /editor|metadata|layout|geometry|position|waypoint/i;

/** An element of SCXML. Making one checks its attributes and its children's names against the grammar. */
export class Element {
  readonly reading: Reading;
  readonly xml: XmlElement;
  /** Its name in the grammar. */
  readonly name: string;
  readonly children: Element[] = [];
  readonly #attributes = new Map<string, XmlAttribute>();

  constructor(reading: Reading, xml: XmlElement, name: string, rule: Rule) {
    this.reading = reading;
    this.xml = xml;
    this.name = name;
    for (const attribute of xml.attributes) this.#addAttribute(attribute, rule);
    if (reading.rules.blankAttributes) {
      for (const blank of blanksToDrop(name, this.#attributes, () => this.#hasContent()))
        this.#attributes.delete(blank);
    }
    if (HOLDS_CONTENT.has(name)) return;
    for (const child of xml.children) if (typeof child !== 'string') this.#addChild(child, rule);
    const stray = xml.children
      .filter((child) => typeof child === 'string')
      .find((text) => text.trim() !== '');
    if (stray !== undefined) {
      const mend = rule.children.includes('content')
        ? 'put it in <content>'
        : 'remove it, or make it a comment';
      reading.error(xml, 'unexpected-text', `<${name}> cannot hold the text ${quote(stray.trim())}; ${mend}`);
    }
  }

  /** An object of the chart that comes from this element. */
  make<T extends object>(fields: T): T {
    return this.reading.make(this.xml, fields);
  }

  /** Where an attribute is, or else the element. */
  at(attribute: string): XmlName {
    return this.#attributes.get(attribute) ?? this.xml;
  }

  optional(attribute: string): string | undefined {
    return this.#attributes.get(attribute)?.value;
  }

  /** Forgets an attribute that the element may not have where it stands, if nothing was written in it. */
  dropIfBlank(attribute: string): void {
    if (this.reading.rules.blankAttributes && isBlank(this.optional(attribute)))
      this.#attributes.delete(attribute);
  }

  required(attribute: string): string {
    const value = this.optional(attribute);
    return (
      value ??
      this.reading.error(this.xml, 'missing-attribute', `<${this.name}> needs \`${attribute}\``) ??
      ''
    );
  }

  list(attribute: string): string[] {
    return this.optional(attribute)?.match(/[^ \t\r\n]+/g) ?? [];
  }

  /** A whole number. Any other text gives `NaN`, which `validate` refuses. */
  count(attribute: string): number | undefined {
    const text = this.optional(attribute);
    return text === undefined ? undefined : /^\d+$/.test(text) ? Number(text) : NaN;
  }

  flag(attribute: string): boolean {
    const value = this.optional(attribute) ?? 'false';
    if (value !== 'true' && value !== 'false') {
      this.reading.error(
        this.at(attribute),
        'invalid-value',
        `\`${attribute}\` must be \`true\` or \`false\``,
      );
    }
    return value === 'true';
  }

  /** The attributes of a table, under the names of their fields. */
  fields(table: TextFields): Record<string, string | undefined> {
    return Object.fromEntries(
      Object.entries(table).map(([attribute, field]) => [field, this.optional(attribute)]),
    );
  }

  all(...names: string[]): Element[] {
    return this.children.filter(({ name }) => names.includes(name));
  }

  /** The child that may occur once. */
  one(name: string): Element | undefined {
    const [first, second] = this.all(name);
    if (second)
      this.reading.error(
        second.xml,
        'repeated-element',
        `<${this.name}> can have only one <${name}>; merge them`,
      );
    return first;
  }

  /** The text or XML inside, without the white space around it unless `xml:space` preserves that. */
  content(): string | undefined {
    const { children, attributes } = this.xml;
    const text = children.every((child) => typeof child === 'string')
      ? children.join('')
      : serializeInline(children);
    if (attributes.some(({ name, value }) => name === 'xml:space' && value === 'preserve')) return text;
    return text.trim() || undefined;
  }

  #hasContent(): boolean {
    if (HOLDS_CONTENT.has(this.name)) return this.content() !== undefined;
    return this.xml.children.some((child) => typeof child !== 'string' && child.local === 'content');
  }

  #addAttribute(attribute: XmlAttribute, rule: Rule): void {
    const name = attribute.uri === '' ? attribute.local : this.#qualified(attribute);
    if (name === undefined) return;
    if (rule.attributes.includes(name)) return void this.#attributes.set(name, attribute);
    const known = rule.attributes.length > 0 ? `; it has ${rule.attributes.join(', ')}` : '; remove it';
    const message = `<${this.name}> has no attribute \`${attribute.name}\`${suggest(name, rule.attributes) || known}`;
    this.reading.error(attribute, 'unknown-attribute', message);
  }

  #addChild(xml: XmlElement, rule: Rule): void {
    const { reading } = this;
    if (xml.uri === '' && !reading.bare) {
      return reading.error(
        xml,
        'wrong-namespace',
        `<${xml.name}> is in no namespace; put it in \`${SCXML_NAMESPACE}\``,
      );
    }
    const name = xml.uri === '' ? xml.local : this.#qualified(xml);
    if (name === undefined) return this.#skipForeign(xml, rule);
    const childRule = GRAMMAR.get(name);
    if (childRule && rule.children.includes(name)) {
      this.children.push(new Element(reading, xml, name, childRule));
    } else if (childRule) {
      const parents = [...GRAMMAR]
        .filter(([, { children }]) => children.includes(name))
        .map(([key]) => `<${key}>`);
      const mend = `it belongs in ${parents.join(', ') || 'the <content> of an <invoke>'}`;
      reading.error(xml, 'misplaced-element', `<${xml.name}> cannot be in <${this.name}>; ${mend}`);
    } else {
      const known =
        rule.children.length > 0 ? `; <${this.name}> can hold ${rule.children.join(', ')}` : '; remove it';
      reading.error(
        xml,
        'unknown-element',
        `there is no element <${xml.name}>${suggest(name, rule.children) || known}`,
      );
    }
  }

  #skipForeign(xml: XmlElement, rule: Rule): void {
    if (!rule.children.includes('raise') || xml.uri === UNDECLARED || EDITOR_METADATA.test(xml.local)) return;
    const message = `<${xml.name}> is not an action that Vertep can run; use <send> or <script>, or remove it`;
    this.reading.error(xml, 'unknown-element', message);
  }

  /** The grammar's name for something in a namespace, or undefined if that namespace is someone else's. */
  #qualified(named: XmlName): string | undefined {
    if (named.uri === SCXML_NAMESPACE) return named.local;
    if (named.uri === VT_NAMESPACE) return `vt:${named.local}`;
    // A slip in the namespace would otherwise turn Vertep's extensions into metadata that is ignored.
    if (named.prefix !== 'vt' && !named.uri.includes('w3id.org/vertep')) return undefined;
    if (named.uri !== UNDECLARED) {
      const message = `\`${named.name}\` is not in Vertep's namespace; declare \`xmlns:${named.prefix}="${VT_NAMESPACE}"\``;
      this.reading.error(named, 'wrong-namespace', message);
    }
    return `vt:${named.local}`;
  }
}

function suggest(name: string, candidates: readonly string[]): string {
  const otherPrefix = name.startsWith('vt:') ? name.slice('vt:'.length) : `vt:${name}`;
  return candidates.includes(otherPrefix)
    ? `; did you mean \`${otherPrefix}\`?`
    : didYouMean(name, candidates);
}
