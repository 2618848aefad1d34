import { DOMParser, Document, XMLSerializer } from '@xmldom/xmldom';
import { messageOf } from '../errors.js';
import { ValueError } from './format.js';

/** An XML document, with the DOM Level 2 interface. */
export type XmlDocument = Document;

/** Parses a well-formed XML document, or throws a `ValueError`. It fetches nothing and expands no declared entity. */
export function parseXml(text: string): XmlDocument {
  let problem: string | undefined;
  const onError = (_level: string, message: string): void => {
    // The parser reports ill-formed attributes as mere warnings. Its only other warning is about a legal character.
    if (message.startsWith('Unicode replacement character')) return;
    problem ??= message;
    throw new SyntaxError(message);
  };
  // The parser's default follows XML 1.1, which also rewrites U+0085 and U+2028.
  const normalizeLineEndings = (source: string): string => source.replace(/\r\n?/g, '\n');
  try {
    return new DOMParser({ onError, normalizeLineEndings, locator: false }).parseFromString(text, 'text/xml');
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
