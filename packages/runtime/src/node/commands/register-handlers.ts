import { checkText } from '@vertep/core';
import { workerOfKind } from '../../actor/state/job.js';
import { isAbsoluteIri } from '../../common/address.js';
import { RegisterError } from '../../common/errors.js';
import type { ActorKind, WorkerHandler } from '../../drivers/jobs/actor-kinds.js';
import { type JobOptions, policyOf } from '../../drivers/jobs/policy.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'jobs'>;

/** `Node.registerWorker`. */
export function registerWorker(
  { jobs }: Ports,
  address: string,
  options: JobOptions,
  handler: WorkerHandler,
): void {
  if (!isAbsoluteIri(address) || jobs.has(address) || typeof handler !== 'function') {
    throw new RegisterError(
      'invalid-worker',
      `The worker ${address} needs an absolute IRI of its own, and a handler.`,
    );
  }
  jobs.register(address, policyOf('registerWorker', options), { kind: 'worker', run: handler });
}

/** `Node.registerActorKind`. */
export function registerActorKind(
  { jobs }: Ports,
  invokeType: string,
  kind: ActorKind,
  options: JobOptions,
): void {
  checkText('registerActorKind', invokeType, 'the `type` of an <invoke> first');
  if (typeof kind?.run !== 'function') {
    throw new RegisterError(
      'invalid-actor-kind',
      `Make the actor kind ${invokeType} with fnActor or streamActor.`,
    );
  }
  const policy = policyOf('registerActorKind', { ...options, poolSize: options?.poolSize ?? Infinity });
  jobs.register(workerOfKind(invokeType), policy, kind);
}
