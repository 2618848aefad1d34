import { type XmlDocument, parseXml, xmlToString } from '../xml.js';
import { hasOnlyItems } from './plainness.js';
import { ACCESSOR, CONFIGURABLE, ENUMERABLE, type Lock, WRITABLE } from './tokens.js';

const LONG_ARRAY = 4096;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

export function flagsOf({ writable, enumerable, configurable }: PropertyDescriptor): number {
  const kind = writable === undefined ? ACCESSOR : writable ? WRITABLE : 0;
  return kind | (enumerable ? ENUMERABLE : 0) | (configurable ? CONFIGURABLE : 0);
}

export function lockOf(object: object): Lock | undefined {
  if (Object.isExtensible(object)) return undefined;
  if (!Object.isSealed(object)) return 'closed';
  // V8 calls an empty array frozen even if its length can be set.
  const resizable = Array.isArray(object) && Object.getOwnPropertyDescriptor(object, 'length')!.writable;
  return Object.isFrozen(object) && !resizable ? 'frozen' : 'sealed';
}

/** `Reflect.ownKeys`, by a way that V8 has a cache for. */
export function keysOf(object: object): (string | symbol)[] {
  const names = Object.getOwnPropertyNames(object);
  const symbols = Object.getOwnPropertySymbols(object);
  return symbols.length === 0 ? names : [...names, ...symbols];
}

/** The keys of an array but for its first `count` items, which are ordinary, and for a `length` that follows from them. */
export function keysAfterItems(array: unknown[], count: number): (string | symbol)[] {
  if (count < array.length || !Object.getOwnPropertyDescriptor(array, 'length')!.writable)
    return Reflect.ownKeys(array).slice(count);
  if (count <= LONG_ARRAY || !Object.isExtensible(array)) return Reflect.ownKeys(array).slice(count + 1);
  // Listing the keys makes a string for each item, which takes a second for a million. So they are set aside meanwhile.
  const items: unknown[] = [];
  for (let index = 0; index < count; index++) items.push(array[index]);
  array.length = 0;
  const keys = Reflect.ownKeys(array).slice(1);
  for (let index = 0; index < count; index++) array[index] = items[index];
  return keys;
}

/** Whether a byte array is all that there is to its buffer, and has nothing but its bytes. */
export function isPlainBytes(bytes: Uint8Array): boolean {
  const { buffer, length } = bytes;
  return (
    hasOnlyItems(bytes) &&
    buffer.byteLength === length &&
    !Reflect.get(buffer, 'resizable') &&
    Reflect.ownKeys(buffer).length === 0 &&
    Object.isExtensible(buffer) &&
    Object.isExtensible(bytes)
  );
}

type XmlNode = NonNullable<XmlDocument['firstChild']>;

/** The text of a document, if reading it gives the same nodes. Two text nodes side by side would become one. */
export function exactXml(document: XmlDocument): string | undefined {
  const text = xmlToString(document);
  const partsOf = (node: XmlNode): XmlNode[] => [
    ...Array.from((node as { attributes?: ArrayLike<XmlNode> }).attributes ?? []),
    ...Array.from(node.childNodes ?? []),
  ];
  const pairs: [XmlNode, XmlNode][] = [[document, parseXml(text)]];
  for (const [node, twin] of pairs) {
    const [parts, twinParts] = [partsOf(node), partsOf(twin)];
    const isSame =
      node.nodeName === twin.nodeName &&
      node.nodeValue === twin.nodeValue &&
      (node.namespaceURI || null) === (twin.namespaceURI || null) &&
      parts.length === twinParts.length &&
      Object.isExtensible(node) &&
      Reflect.ownKeys(node).every((key) => key in twin);
    if (!isSame) return undefined;
    for (const [index, part] of parts.entries()) pairs.push([part, twinParts[index]!]);
  }
  return text;
}

/** The way from an object to something that it holds, as a chart would write it. */
export function stepTo(holder: object, held: unknown): string {
  for (const key of Reflect.ownKeys(holder)) {
    const property = Object.getOwnPropertyDescriptor(holder, key)!;
    if (!Object.values(property).includes(held) && key !== held) continue;
    if (typeof key === 'symbol' || /^\d+$/.test(key)) return `[${String(key)}]`;
    return IDENTIFIER.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  }
  const entries = [...(holder as Map<unknown, unknown>).entries()];
  const index = entries.findIndex((entry) => entry.includes(held));
  const key = entries[index]![0];
  return typeof key === 'string' || typeof key === 'number' ? `.get(${JSON.stringify(key)})` : `[${index}]`;
}
