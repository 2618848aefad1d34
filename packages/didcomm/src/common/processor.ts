/** The full name of the DIDComm Event I/O Processor, as `_event.origintype` has it. */
export const DIDCOMM_PROCESSOR = 'https://w3id.org/vertep/vt#DIDCommEventProcessor';
