// The types of the DIDComm messages that we read or write. One that ends in a slash is a family.

export const FORWARD = 'https://didcomm.org/routing/2.0/forward';
export const MEDIATION = 'https://didcomm.org/coordinate-mediation/3.0/';
export const PICKUP = 'https://didcomm.org/messagepickup/3.0/';
export const PROBLEM_REPORT = 'https://didcomm.org/report-problem/2.0/problem-report';
/** Says nothing, but has headers. */
export const EMPTY = 'https://didcomm.org/empty/1.0/empty';
/** An event for an actor. */
export const EVENT = 'https://w3id.org/vertep/event/1.0/event';
