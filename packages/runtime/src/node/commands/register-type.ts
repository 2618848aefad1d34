import { type Chart, checkOptions } from '@vertep/core';
import { TYPE_OPTIONS, type TypeOptions } from '../../drivers/charts/type-options.js';
import { type ActorKind, fnActor } from '../../drivers/jobs/actor-kinds.js';
import type { Drivers } from '../wiring/wire.js';

/** `Node.registerType`. */
export async function registerType(
  { registry, waiting, wake, upkeep }: Drivers,
  registerKind: (invokeType: string, kind: ActorKind) => void,
  type: string,
  chart: Chart,
  options: TypeOptions = {},
): Promise<string> {
  checkOptions('registerType', options, TYPE_OPTIONS);
  const { version, deploy } = await registry.register(type, chart, options);
  for (const [invokeType, run] of deploy.jobs())
    registerKind(
      invokeType,
      fnActor((input, context) => run(input, context as never)),
    );
  if (waiting.clear()) wake.lookAtAll();
  await upkeep.retain(type, options.retain);
  return version;
}
