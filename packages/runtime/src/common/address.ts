import { checkText } from '@vertep/core';
import { AddressError, encodeSegment } from '@vertep/store';

export { decodeSegment, encodeSegment, isAbsoluteIri } from '@vertep/store';

/** Builds the IRIs that name actors and their entries. */
export const Address = {
  /** The address of the actor of a chart type that has this key. */
  virtualActor(type: string, key: string): string {
    checkText('Address.virtualActor', type, 'the IRI of a chart type first');
    if (typeof key !== 'string' || key === '' || /\p{Cs}/u.test(key)) {
      throw new AddressError(
        'invalid-key',
        `A key of ${type} must be a well-formed string that is not empty.`,
      );
    }
    return `${type}/${encodeSegment(key)}`;
  },

  /** The IRI of a journal entry, which also names its graph. */
  entry: (actor: string, position: number): string => `${actor}/entry/${position}`,

  /** The address of the chart that an actor invoked under this id. */
  child: (parent: string, invokeId: string): string => `${parent}/invoke/${encodeSegment(invokeId)}`,
};

/** The chart type and the key in the address of a virtual actor. */
export function identityOf(actor: string): { chartType: string; key: string } {
  const slash = actor.lastIndexOf('/');
  return { chartType: actor.slice(0, slash), key: decodeURIComponent(actor.slice(slash + 1)) };
}

/** The scheme of an IRI, in lower case. */
export function schemeOf(iri: string): string {
  return iri.slice(0, Math.max(0, iri.indexOf(':'))).toLowerCase();
}
