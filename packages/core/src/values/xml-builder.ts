import type { Document, Node } from '@xmldom/xmldom';
import { DOMImplementation } from '@xmldom/xmldom/lib/dom.js';
import type { Attributes } from '@xmldom/xmldom/lib/sax.js';

/**
 * Makes a document of what xmldom's reader finds. xmldom's own `DOMParser` would do the same, but it brings a table
 * of HTML entities that no bundler can shake out, and that is a tenth of a browser node.
 */
export class XmlBuilder {
  // The reader looks at these two.
  readonly doc: Document = new DOMImplementation().createDocument(null, '');
  currentElement: Node | undefined;
  #inCdata = false;

  startElement(uri: string | null, _localName: string, name: string, attributes: Attributes): void {
    const element = this.doc.createElementNS(uri, name);
    this.#append(element);
    this.currentElement = element;
    for (let index = 0; index < attributes.length; index++) {
      const attribute = this.doc.createAttributeNS(attributes.getURI(index), attributes.getQName(index));
      attribute.value = attribute.nodeValue = attributes.getValue(index);
      element.setAttributeNode(attribute);
    }
  }

  endElement(): void {
    this.currentElement = this.currentElement!.parentNode!;
  }

  characters(source: string, start: number, length: number): void {
    const text = source.slice(start, start + length);
    if (text === '') return;
    this.#append(this.#inCdata ? this.doc.createCDATASection(text) : this.doc.createTextNode(text));
  }

  startCDATA(): void {
    this.#inCdata = true;
  }

  endCDATA(): void {
    this.#inCdata = false;
  }

  comment(source: string, start: number, length: number): void {
    this.#append(this.doc.createComment(source.slice(start, start + length)));
  }

  processingInstruction(target: string, data: string): void {
    this.#append(this.doc.createProcessingInstruction(target, data));
  }

  startDTD(name: string, publicId?: string, systemId?: string, internalSubset?: string): void {
    const doctype = this.doc.implementation.createDocumentType(name, publicId, systemId, internalSubset);
    this.#append(doctype);
    Object.assign(this.doc, { doctype });
  }

  endDocument(): void {
    this.doc.normalize();
  }

  // The reader also reports these, which add nothing to a document.
  startDocument(): void {}
  endDTD(): void {}
  startPrefixMapping(): void {}
  endPrefixMapping(): void {}

  #append(node: Node): void {
    (this.currentElement ?? this.doc).appendChild(node);
  }
}
