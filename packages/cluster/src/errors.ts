import { VertepError } from '@vertep/core';

/** Joining, or a call that names a member, was refused. */
export class ClusterError extends VertepError {}

/** A link could not be made, or broke. The code is `link-refused` if nothing listens at the address. */
export class LinkError extends VertepError {}
