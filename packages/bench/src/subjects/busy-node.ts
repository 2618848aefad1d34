// A node whose one worker is busy with jobs that never end. It has a process to itself, so its heap and CPU time are its own.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Node } from 'vertep';
import { liveBytes } from '../measure/memory.js';
import { checkCount, drive, elapsedMs } from '../measure/rounds.js';
import { scxml } from './charts.js';
import { addressOf, startNode } from './vertep.js';

const WORKER = 'urn:bench:busy';
const POOL_SIZE = 4;
const JOBS_PER_ACTOR = 100;
const IDLE_MS = 2000;
const TIMER_MS = 20;
/** In a row, they outlast the second between two polls of the store. */
const TIMERS = 50;

const CHART = scxml(`
  <datamodel><data id="caller"/></datamodel>
  <state id="open">
    <transition event="enqueue">
      <foreach array="_event.data" item="item"><send target="${WORKER}" event="work"><content expr="item"/></send></foreach>
    </transition>
    <transition event="arm">
      <assign location="caller" expr="_event.correlationid"/>
      <send event="ring" delay="${TIMER_MS}ms"/>
    </transition>
    <transition event="ring"><send event="vt:reply" targetexpr="caller"/></transition>
  </state>`);

let node: Node;
let started = 0;

function registerBusyWorker(created: Node): void {
  created.registerWorker(
    WORKER,
    { poolSize: POOL_SIZE, timeoutMs: 86_400_000 },
    async (_event, { signal }) => {
      started++;
      await once(signal, 'abort');
      signal.throwIfAborted();
    },
  );
}

async function close(): Promise<void> {
  await node.close({ drainMs: 0 });
  await node.storage.close();
}

/** Has actors send jobs to the worker. This is not measured. */
export async function enqueue(directory: string, jobs: number): Promise<void> {
  node = await startNode(directory, CHART, {}, registerBusyWorker);
  await drive(
    64,
    (actors) => actors * JOBS_PER_ACTOR < jobs,
    (key) => {
      const length = Math.min(JOBS_PER_ACTOR, jobs - key * JOBS_PER_ACTOR);
      return node.send(addressOf(key), { name: 'enqueue', data: Array.from({ length }, (_, item) => item) });
    },
  );
  await close();
}

/** Starts the node, with as many more jobs as fill the worker's pool. */
export async function start(directory: string): Promise<void> {
  node = await startNode(directory, CHART, {}, registerBusyWorker);
  for (let job = 0; job < POOL_SIZE; job++) await node.send(WORKER, 'work');
}

/** The CPU time of all threads for each second in which the node is left alone. */
export async function idleCpuMs(): Promise<number> {
  const before = process.cpuUsage();
  const tookMs = await elapsedMs(() => sleep(IDLE_MS));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / tookMs;
}

/** The mean time from asking for a timer to hearing that it has fired, less its delay. A median would hide a stall. */
export async function latenessMs(): Promise<number> {
  const tookMs = await elapsedMs(async () => {
    for (let timer = 0; timer < TIMERS; timer++) await node.ask(addressOf(-1), 'arm');
  });
  return tookMs / TIMERS - TIMER_MS;
}

/** The whole heap, after collection. */
export function heapMb(): number {
  return liveBytes() / 1e6;
}

/** Checks that the pool was full throughout, and that the other jobs still wait. */
export async function finish(waiting: number): Promise<void> {
  const [counts] = await node.storage.jobs.counts();
  checkCount('The number of jobs started', started, POOL_SIZE);
  checkCount('The number of live jobs', counts!.waiting + counts!.running, waiting + POOL_SIZE);
  await close();
}
