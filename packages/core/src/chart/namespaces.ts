/** The namespace of SCXML's own elements. */
export const SCXML_NAMESPACE = 'http://www.w3.org/2005/07/scxml';

/** The namespace of Vertep's extensions to SCXML, and of its RDF vocabulary. */
export const VT_NAMESPACE = 'https://w3id.org/vertep/vt#';
