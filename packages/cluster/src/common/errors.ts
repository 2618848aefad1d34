import { VertepError } from '@vertep/core';

/** Joining, a call that names a member, or the forwarding of a message was refused. */
export class ClusterError extends VertepError {}

/** A link could not be made, or broke. The code is `link-refused` if nothing listens at the address. */
export class LinkError extends VertepError {}
