import type * as RDF from '@rdfjs/types';

const XSD = 'http://www.w3.org/2001/XMLSchema#';

class NamedNode<Iri extends string> implements RDF.NamedNode<Iri> {
  readonly termType = 'NamedNode';
  readonly value: Iri;

  constructor(value: Iri) {
    this.value = value;
  }

  equals(other: RDF.Term | null | undefined): boolean {
    return other?.termType === 'NamedNode' && other.value === this.value;
  }
}

class Literal implements RDF.Literal {
  readonly termType = 'Literal';
  readonly value: string;
  readonly language: string;
  readonly datatype: RDF.NamedNode;

  constructor(value: string, language: string, datatype: RDF.NamedNode) {
    this.value = value;
    this.language = language;
    this.datatype = datatype;
  }

  equals(other: RDF.Term | null | undefined): boolean {
    return (
      other?.termType === 'Literal' &&
      other.value === this.value &&
      other.language === this.language &&
      other.datatype.value === this.datatype.value
    );
  }
}

/** An IRI as an RDF/JS term. */
export function namedNode<Iri extends string = string>(iri: Iri): RDF.NamedNode<Iri> {
  return new NamedNode(iri);
}

/** An XML Schema datatype, such as `xsd('integer')`. */
export function xsd(name: string): RDF.NamedNode {
  return new NamedNode(XSD + name);
}

const LANGUAGE_STRING = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#langString');
const STRING = xsd('string');
const BOOLEAN = xsd('boolean');
const INTEGER = xsd('integer');
const DOUBLE = xsd('double');
const DATE_TIME = xsd('dateTime');

/** A literal: a plain string, or one with a language tag or a datatype. */
export function literal(value: string, languageOrDatatype: string | RDF.NamedNode = STRING): RDF.Literal {
  return typeof languageOrDatatype === 'string'
    ? new Literal(value, languageOrDatatype, languageOrDatatype ? LANGUAGE_STRING : STRING)
    : new Literal(value, '', languageOrDatatype);
}

/**
 * A value as a typed literal: `xsd:string`, `xsd:boolean`, `xsd:integer` (whole numbers and BigInt),
 * `xsd:double` or `xsd:dateTime`. Any other value, and an invalid date, gives undefined.
 */
export function scalarLiteral(value: string | number | boolean | bigint): RDF.Literal;
export function scalarLiteral(value: unknown): RDF.Literal | undefined;
export function scalarLiteral(value: unknown): RDF.Literal | undefined {
  if (typeof value === 'string') return literal(value);
  if (typeof value === 'boolean') return literal(String(value), BOOLEAN);
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return literal(String(value), INTEGER);
  if (typeof value === 'number') return literal(String(value).replace('Infinity', 'INF'), DOUBLE);
  if (value instanceof Date && !Number.isNaN(value.getTime())) {
    // ECMAScript pads a year outside 0..9999 to six digits with a sign, which XML Schema does not allow.
    return literal(value.toISOString().replace(/^(?:\+|(-))0{0,2}/, '$1'), DATE_TIME);
  }
  return undefined;
}
