import type { WorkerLimits } from '../world/job-ledger.js';
import type { Client } from './client.js';
import { doJob, handlerInstaller } from './handlers.js';
import { type WorkloadMaker, addresses, chartOf, forbid } from './workload.js';

const TYPE = 'sim:shop';
const RETRY = { maxAttempts: 2, backoffMs: 30 };

const LIMITS: Record<string, WorkerLimits> = {
  'worker:free': {},
  'worker:metered': { rateLimit: { limit: 5, perMs: 200 } },
  'worker:keyed': { concurrency: { limit: 2 } },
  'worker:ordered': { ordered: true },
};

/** It handles only some failures, so the other jobs stay for an operator. */
const SHOP = chartOf(
  { issued: '0', open: '[]' },
  `<state id="selling">
    <transition event="order">
      <assign location="issued" expr="issued + 1"/>
      <assign location="open" expr="[...open, issued]"/>
      <send eventexpr="_event.data.tenant" targetexpr="_event.data.worker"><content expr="issued"/></send>
    </transition>
    <transition event="vt:reply">
      ${forbid('!open.includes(_event.data)', 'a second result')}
      <script>open.splice(open.indexOf(_event.data), 1)</script>
    </transition>
    <transition event="error.execution" cond="issued % 2 === 0"/>
  </state>`,
);

/** Lists some jobs, and retries or cancels one of them. */
export async function operateOnJob(client: Client, worker: string): Promise<void> {
  const { random } = client;
  const status = random.pick(['failed', 'failed', 'waiting', 'running']);
  const jobs = (await client.attempt((node) => node.jobs({ worker, status, limit: 5 })))?.result ?? [];
  if (jobs.length === 0) return;
  const { id } = random.pick(jobs);
  const retries = random.chance(0.6);
  client.world.trace?.('client', `${retries ? 'retries' : 'cancels'} ${id}`);
  await client.attempt(
    (node) => (retries ? node.retryJob(id) : node.cancelJob(id)),
    ['no-such-job', 'control-refused'],
  );
}

/** Actors and clients give jobs to workers that have limits, while an operator retries and cancels some. */
export const jobs: WorkloadMaker = (world) => {
  const { random, ledger, store } = world;
  const shops = addresses(TYPE, 3);
  const workers = Object.keys(LIMITS);
  for (const worker of workers) ledger.jobs.limits.set(worker, LIMITS[worker]!);
  // As a node that had the handlers would have done.
  world.spawn(store.jobs.declare(workers));

  const installHandlers = handlerInstaller((node, process) => {
    for (const worker of workers) {
      const { concurrency, ...limits } = LIMITS[worker]!;
      const byName = concurrency && { ...concurrency, key: ({ name }: { name: string }): string => name };
      const options = { ...limits, concurrency: byName, poolSize: 6, retry: RETRY };
      node.registerWorker(worker, options, async ({ data }, { messageId, attempt }) => {
        if (attempt > RETRY.maxAttempts)
          world.violate('job-limit', `${messageId} has an attempt ${attempt}.`);
        await doJob(process, messageId);
        return data;
      });
    }
  });

  const sendFromOutside = async (client: Client, worker: string, name: string): Promise<void> => {
    const id = random.chance(0.5) ? `job.${random.between(1, 50)}` : undefined;
    const receipt = (await client.attempt((node) => node.send(worker, name, { id })))?.result;
    if (receipt && !ledger.jobs.keys.has(receipt.messageId))
      world.violate(
        'acknowledged-is-durable',
        `${worker} has no job ${receipt.messageId}, which is ${receipt.outcome}.`,
      );
  };

  return {
    install(node, process) {
      installHandlers(node, process);
      return node.registerType(TYPE, SHOP);
    },
    act(client) {
      const worker = random.pick(workers);
      const tenant = random.pick(['large', 'large', 'small']);
      if (random.chance(0.15)) return operateOnJob(client, worker);
      if (random.chance(0.15)) return sendFromOutside(client, worker, tenant);
      const orders = Array.from({ length: random.between(1, 4) }, () => ({
        name: 'order',
        data: { worker, tenant },
      }));
      return client.sendAtOnce(random.pick(shops), orders);
    },
    // The checks of every run see to it that each job ends, and that its sender has a result.
    check: () => undefined,
  };
};
