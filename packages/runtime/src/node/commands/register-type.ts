import { type Chart, attachedCode, checkOptions } from '@vertep/core';
import { OnFirstUse } from '../../actor/state/on-first-use.js';
import { TYPE_OPTIONS, type TypeOptions } from '../../drivers/charts/type-options.js';
import { type ActorKind, fnActor } from '../../drivers/jobs/actor-kinds.js';
import type { Drivers } from '../wiring/wire.js';
import type { EngineJobPorts } from './engine-jobs.js';

type Ports = EngineJobPorts & Pick<Drivers, 'registry' | 'upkeep' | 'waiting' | 'wake'>;

const engineJobs = new OnFirstUse(() => import('./engine-jobs.js'));

/** `Node.registerType`. */
export async function registerType(
  drivers: Ports,
  registerKind: (invokeType: string, kind: ActorKind) => void,
  type: string,
  chart: Chart,
  options: TypeOptions = {},
): Promise<string> {
  checkOptions('registerType', options, TYPE_OPTIONS);
  const { registry, waiting, wake, upkeep } = drivers;
  for (const each of [chart, ...(options.previous ?? [])]) {
    const engine = attachedCode.get(each)?.functions.engine;
    if (engine) (await engineJobs.load()).checkEngine(engine);
  }
  const { version, deploy } = await registry.register(type, chart, options);
  if (deploy && deploy.engines().size > 0) engineJobs.loaded.registerEngineJobs(drivers, type, deploy);
  for (const [invokeType, run] of deploy?.jobs() ?? [])
    registerKind(
      invokeType,
      fnActor((input, context) => run(input, context as never)),
    );
  if (waiting.clear()) wake.lookAtAll();
  await upkeep.retain(type, options.retain);
  return version;
}
