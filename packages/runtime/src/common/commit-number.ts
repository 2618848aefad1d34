/**
 * Which commit stored a send or a job, counting the commits that this node has begun from 1. It lets a first delivery
 * skip the look-up of its id. It is 0 where the receiver may have a copy already, as after a failed delivery or a load.
 */
export type CommitNumber = number;
