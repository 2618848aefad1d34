import type * as Xmldom from '@xmldom/xmldom';
import { Document, XMLSerializer } from '@xmldom/xmldom/lib/dom.js';
import { XMLReader } from '@xmldom/xmldom/lib/sax.js';
import { messageOf } from '../errors.js';
import { ValueError } from './format.js';
import { XmlBuilder } from './xml-builder.js';

const NAMESPACES = { '': null, xml: 'http://www.w3.org/XML/1998/namespace' };
const ENTITIES = { amp: '&', apos: "'", gt: '>', lt: '<', quot: '"' };

/** An XML document, with the DOM Level 2 interface. */
export type XmlDocument = Xmldom.Document;

/** Parses a well-formed XML document, or throws a `ValueError`. It fetches nothing and expands no declared entity. */
export function parseXml(text: string): XmlDocument {
  let problem: string | undefined;
  const fail = (message: string): void => {
    // The reader reports ill-formed attributes as mere warnings. Its only other warning is about a legal character.
    if (message.startsWith('Unicode replacement character')) return;
    problem ??= message;
    throw new SyntaxError(message);
  };
  const builder = new XmlBuilder();
  const reader = new XMLReader();
  reader.domBuilder = builder;
  reader.errorHandler = { warning: fail, error: fail, fatalError: fail };
  try {
    // Line ends as in XML 1.0, which leaves U+0085 and U+2028 alone.
    reader.parse(text.replace(/\r\n?/g, '\n'), NAMESPACES, ENTITIES);
    if (!builder.doc.documentElement) fail('missing root element');
    return builder.doc;
  } catch (cause) {
    const message = `The text is not well-formed XML: ${problem ?? messageOf(cause)}`;
    throw new ValueError('invalid-xml', message, '$', { cause });
  }
}

/** Whether a value is a document that `parseXml` made. */
export function isXml(value: unknown): value is XmlDocument {
  return value instanceof Document;
}

/** The text of an XML document. */
export function xmlToString(value: XmlDocument): string {
  // A carriage return can only have come from a character reference, and only a reference reads back as one.
  return new XMLSerializer().serializeToString(value).replaceAll('\r', '&#13;');
}
