// xmldom has types for its entry point only. The version is pinned, since these modules are not its public interface.

declare module '@xmldom/xmldom/lib/dom.js' {
  export { DOMImplementation, Document, XMLSerializer } from '@xmldom/xmldom';
}

declare module '@xmldom/xmldom/lib/sax.js' {
  export interface Attributes {
    length: number;
    getURI(index: number): string | null;
    getQName(index: number): string;
    getValue(index: number): string;
  }

  export class XMLReader {
    domBuilder: object;
    errorHandler: Record<'warning' | 'error' | 'fatalError', (message: string) => void>;
    parse(source: string, namespaces: Record<string, string | null>, entities: Record<string, string>): void;
  }
}
