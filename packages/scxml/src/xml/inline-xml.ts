import { escapeAttribute, escapeText } from './escape.js';
import { XMLNS_NAMESPACE, type XmlElement } from './tree.js';

/**
 * The text of XML that a chart holds as data. It stands alone: it declares each namespace that it inherited.
 * Attributes are sorted, as their order means nothing and editors change it.
 */
export function serializeInline(nodes: XmlElement['children']): string {
  return serialize(nodes, new Map([['', '']]));
}

function serialize(nodes: XmlElement['children'], inScope: Map<string, string | undefined>): string {
  return nodes
    .map((node) => (typeof node === 'string' ? escapeText(node) : serializeElement(node, inScope)))
    .join('');
}

function serializeElement(element: XmlElement, inScope: Map<string, string | undefined>): string {
  const attributes = new Map<string, string>();
  const shadowed = new Map<string, string | undefined>();
  const declare = (prefix: string, uri: string): void => {
    if (prefix === 'xml' || inScope.get(prefix) === uri) return;
    if (!shadowed.has(prefix)) shadowed.set(prefix, inScope.get(prefix));
    inScope.set(prefix, uri);
    attributes.set(prefix === '' ? 'xmlns' : `xmlns:${prefix}`, uri);
  };
  for (const { name, prefix, local, uri, value } of element.attributes) {
    if (uri === XMLNS_NAMESPACE) {
      declare(prefix === '' ? '' : local, value);
      continue;
    }
    attributes.set(name, value);
    if (prefix !== '') declare(prefix, uri);
  }
  declare(element.prefix, element.uri);
  const tag = [...attributes]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .reduce((text, [name, value]) => `${text} ${name}="${escapeAttribute(value)}"`, element.name);
  const inner = serialize(element.children, inScope);
  for (const [prefix, uri] of shadowed) inScope.set(prefix, uri);
  return inner === '' ? `<${tag}/>` : `<${tag}>${inner}</${element.name}>`;
}
