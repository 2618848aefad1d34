import { didYouMeanIri } from '@vertep/core';
import { AddressError } from './errors.js';

const ABSOLUTE_IRI = /^[a-z][a-z0-9+.-]*:[^\s<>"{}|\\^`\p{Cc}\p{Cs}]+$/iu;
const PLAIN_SEGMENT = /^[\w-]+$/;

/** Percent-encodes a path segment. `.` and `..` are encoded too, since IRI resolution removes them. */
export function encodeSegment(text: string): string {
  return text === '.' || text === '..' ? '%2E'.repeat(text.length) : encodeURIComponent(text);
}

/** The inverse of `encodeSegment`, or undefined for text that it would not have written. */
export function decodeSegment(segment: string): string | undefined {
  if (PLAIN_SEGMENT.test(segment)) return segment;
  try {
    const text = decodeURIComponent(segment);
    return text !== '' && encodeSegment(text) === segment ? text : undefined;
  } catch {
    return undefined;
  }
}

/** Whether text is an IRI with a scheme. */
export function isAbsoluteIri(text: unknown): text is string {
  return typeof text === 'string' && ABSOLUTE_IRI.test(text);
}

/** The error for an address that names no actor of these types. */
export function addressRefusal(address: string, types: readonly string[]): AddressError {
  if (!isAbsoluteIri(address)) {
    const shown = JSON.stringify(String(address).slice(0, 200));
    return new AddressError(
      'invalid-address',
      `${shown} is not an address. Use Address.virtualActor(type, key).`,
    );
  }
  const type = address.slice(0, address.lastIndexOf('/'));
  if (types.includes(type))
    return new AddressError(
      'invalid-address',
      `The key in ${address} is not encoded as Address.virtualActor does it.`,
    );
  const hint = didYouMeanIri(type, types) || '. Call registerType first.';
  return new AddressError('unknown-type', `No chart type is registered for ${address}${hint}`);
}
