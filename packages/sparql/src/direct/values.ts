import type { Term } from '@rdfjs/types';
import { literal, xsd } from '@vertep/rdf';
import { NotDirect } from './table.js';

const [STRING, INTEGER, DECIMAL, DOUBLE, BOOLEAN, DATE_TIME] = [
  'string',
  'integer',
  'decimal',
  'double',
  'boolean',
  'dateTime',
].map((name) => xsd(name).value);
const WHOLE = /^(?:0|-?[1-9]\d*)$/;
const FRACTION = /^-?(?:0|[1-9]\d*)\.\d*[1-9]$/;
const INSTANT = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d{1,3})?Z$/;

/** What a term stands for. Only values of one kind compare. */
export interface Value {
  kind: 'iri' | 'string' | 'number' | 'boolean' | 'date';
  value: string | number | bigint;
}

/** A term as Oxigraph would spell it. Only the literals that an actor's graphs commonly hold are known here. */
export function canonical(term: Term): Term {
  if (term.termType === 'NamedNode') return term;
  if (term.termType !== 'Literal') throw new NotDirect();
  const { value, datatype } = term;
  if (datatype.value === STRING && !/\p{Cs}/u.test(value)) return term;
  if (datatype.value === INTEGER && WHOLE.test(value)) return term;
  if (datatype.value === DOUBLE && FRACTION.test(value) && String(Number(value)) === value) return term;
  if (datatype.value === BOOLEAN && (value === 'true' || value === 'false')) return term;
  const [, seconds, fraction = ''] = (datatype.value === DATE_TIME && INSTANT.exec(value)) || [];
  if (seconds === undefined || !new Date(value).toJSON()?.startsWith(seconds)) throw new NotDirect();
  return literal(`${seconds}${fraction.replace(/\.?0*$/, '')}Z`, datatype);
}

/** The value of a canonical term. */
export function valueOf(term: Term): Value {
  const { value } = term;
  if (term.termType !== 'Literal') return { kind: 'iri', value };
  switch (term.datatype.value) {
    case STRING:
      return { kind: 'string', value };
    case BOOLEAN:
      return { kind: 'boolean', value: +(value === 'true') };
    case DATE_TIME:
      return { kind: 'date', value: Date.parse(value) };
    case INTEGER:
      return { kind: 'number', value: value.length > 15 ? BigInt(value) : Number(value) };
    default:
      return { kind: 'number', value: Number(value) };
  }
}

/** The value of a term in a query's text, where `9.5` is a decimal. One of up to 15 digits orders as its double does. */
export function constantValue(term: Term): Value {
  const isDecimal = term.termType === 'Literal' && term.datatype.value === DECIMAL;
  return valueOf(
    isDecimal && /^-?\d*\.\d+$/.test(term.value) && term.value.length < 16 ? term : canonical(term),
  );
}

/** Negative if the first is less, and undefined if they are of different kinds. Text is ordered by code point. */
export function compareValues(a: Value, b: Value): number | undefined {
  if (a.kind !== b.kind) return undefined;
  if (typeof a.value !== 'string' || typeof b.value !== 'string')
    return a.value < b.value ? -1 : +(a.value > b.value);
  const [left, right] = [a.value, b.value];
  let at = 0;
  while (at < left.length && left.charCodeAt(at) === right.charCodeAt(at)) at++;
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}
