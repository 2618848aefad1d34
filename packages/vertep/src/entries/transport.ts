/**
 * For the author of a transport, a resolver, a placement or a carrier of cluster links.
 * @module
 */
export type { Link, LinkHandlers, Listener, Network } from '@vertep/cluster';
export type {
  EmissionCarrier,
  EncodedEmission,
  Envelope,
  Location,
  PlacedSpawn,
  Placement,
  PlacementHost,
  Resolver,
  Route,
  Transport,
} from '@vertep/runtime';
export type { Message } from '@vertep/store';
