import { type Engine, type EngineJobContext, copyValue, encodeValue, messageOf } from '@vertep/core';
import { afterCommitTypeOf, jobTypeOf } from '../../actor/state/chart-version.js';
import { workerOfKind } from '../../actor/state/job.js';
import type { WorkName } from '../../actor/turn/engine-work.js';
import type { Deploy } from '../../drivers/charts/deploy.js';
import type { Handler, InvocationContext, JobContext } from '../../drivers/jobs/actor-kinds.js';
import { type Policy, policyOf } from '../../drivers/jobs/policy.js';
import { type ReadPorts, readActor } from '../reads/read.js';
import { type WatchPorts, watch } from '../reads/watch.js';
import type { Drivers } from '../wiring/wire.js';

export type EngineJobPorts = ReadPorts &
  WatchPorts &
  Pick<Drivers, 'jobs' | 'life' | 'logger' | 'router' | 'settings' | 'shell' | 'work'>;

/**
 * Gives the node handlers for the jobs of a deploy's engines. A job goes to the engine of the version that asked for it
 * if that is at hand, and else to the newest that has a job of its name.
 */
export function registerEngineJobs(drivers: EngineJobPorts, type: string, deploy: Deploy): void {
  const engines = deploy.engines();
  const [newest] = engines.values();
  const afterCommit: Handler = {
    kind: 'worker',
    run({ name, data }, context) {
      const [version, address, id] = JSON.parse(name) as WorkName;
      const own = engines.get(version);
      const given = contextOf(drivers, { address, id, idempotencyKey: context.messageId }, context);
      return (own ?? newest!).afterCommit(data, given, own !== undefined);
    },
  };
  drivers.jobs.register(
    workerOfKind(afterCommitTypeOf(type)),
    { poolSize: Infinity, ordered: true },
    afterCommit,
  );

  const names = new Set<string>();
  for (const engine of engines.values()) {
    for (const [name, { kind, options }] of engine.jobs) {
      if (names.has(name)) continue;
      names.add(name);
      const run = (payload: unknown, context: InvocationContext): unknown => {
        const { version, input } = payload as { version: string; input: unknown };
        const job = engines.get(version)?.jobs.get(name) ?? engine.jobs.get(name)!;
        const { idempotencyKey } = context;
        const address = `${type}/${context.address.slice(type.length + 1).split('/', 1)[0]}`;
        return job.run(input, contextOf(drivers, { address, id: context.address, idempotencyKey }, context));
      };
      const handler = (kind === 'stream' ? { kind, resumes: false, run } : { kind, run }) as Handler;
      drivers.jobs.register(workerOfKind(jobTypeOf(type, name)), policyFor(name, options), handler);
    }
  }
}

/** Refuses an engine, or bad options of its jobs, before its chart is registered. */
export function checkEngine(engine: Engine): void {
  engine.check();
  for (const [name, { options }] of engine.jobs) policyFor(name, options);
}

function policyFor(name: string, options: object | undefined): Policy {
  return policyOf(`the job ${name}`, { poolSize: Infinity, ...options });
}

function contextOf(
  drivers: EngineJobPorts,
  names: Pick<EngineJobContext, 'address' | 'id' | 'idempotencyKey'>,
  job: JobContext,
): EngineJobContext {
  const { address } = names;
  const { router, shell, settings, work } = drivers;
  const report = (error: unknown): void => {
    if (drivers.life.isStarted) drivers.logger.error(messageOf(error), { actor: address, error });
  };
  return {
    ...names,
    attempt: job.attempt,
    signal: job.signal,
    emit: job.emit,
    report,
    async send(name, data, messageId = shell.randomId()) {
      const payload = encodeValue(data, settings.limits);
      return router.deliverTo(address, { messageId, name, payload, origin: address }, 0);
    },
    readMemo: (key) =>
      work.track(
        readActor(drivers, address, undefined, ({ session }) => {
          const memo = session?.engine?.memos.get(key);
          return memo && (copyValue(memo) as typeof memo);
        }),
      ),
    onEntries(listener) {
      const watching = watch(drivers, address, { select: [] }).subscribe({ next: listener, error: report });
      return () => watching.unsubscribe();
    },
  };
}
