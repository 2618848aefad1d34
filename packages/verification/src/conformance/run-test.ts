import { messageOf, type Chart } from '@vertep/core';
import { Address, createNode, Shell, SimulatedCrashError, type Logger, type Node } from '@vertep/runtime';
import type { Storage } from '@vertep/store';
import type { Mode } from './modes.js';

/** Gives a node the Basic HTTP Event I/O Processor, before it starts. */
export type AttachHttp = (node: Node) => void;

/** How one test ended. */
export interface Outcome {
  /** Why it did not pass. */
  failure: string | undefined;
  entries: number;
  crashes: number;
}

const TYPE = 'urn:vertep:conformance';
const ACTOR = Address.virtualActor(TYPE, 'test');
const START_MS = Date.UTC(2015, 8, 1);
/** Bounds on a test that never ends. The suite's longest timeout is 30 s. */
const DEADLINE_MS = START_MS + 120_000;
const MAX_CRASHES = 500;

/** What the nodes of one test share. */
interface Run {
  chart: Chart;
  mode: Mode;
  attachHttp: AttachHttp | undefined;
  nowMs: number;
  /** What the nodes logged as errors. A test that passes despite one has still met a fault. */
  errors: string[];
}

/** Runs a chart as a durable actor in virtual time. It passes if it ends in the final state `pass`. */
export async function runTest(chart: Chart, mode: Mode, attachHttp?: AttachHttp): Promise<Outcome> {
  const run: Run = { chart, mode, attachHttp, nowMs: START_MS, errors: [] };
  const disk = await mode.createDisk();
  let crashes = 0;
  try {
    for (; crashes < MAX_CRASHES; crashes++) {
      const end = await disk.use((storage) => runNode(run, storage));
      if (end) return { ...end, crashes };
    }
    return { failure: `still running after ${crashes} crashes`, entries: 0, crashes };
  } catch (error) {
    return { failure: messageOf(error), entries: 0, crashes };
  } finally {
    await disk.remove();
  }
}

/** The life of one node. Undefined if it crashed. */
async function runNode(run: Run, storage: Storage): Promise<Omit<Outcome, 'crashes'> | undefined> {
  const { shell, clock } = Shell.virtualTime(run.nowMs);
  const { crashAt, snapshotInterval } = run.mode;
  const logger: Logger = { info() {}, warn() {}, error: (message) => run.errors.push(message) };
  const node = createNode({ storage, shell, crashAt, snapshotInterval, logger });
  run.attachHttp?.(node);
  try {
    await node.registerType(TYPE, run.chart, { errors: 'continue' });
    await node.start();
    await node.spawn(ACTOR);
    await runToEnd(node, () => clock.now());
    return node.status === 'crashed' ? undefined : await judge(run, node);
  } catch (error) {
    if (error instanceof SimulatedCrashError) return undefined;
    throw error;
  } finally {
    run.nowMs = clock.now();
    await node.close();
  }
}

/** Steps from timer to timer, so that the clock stands at the time of a crash when the next node starts. */
async function runToEnd(node: Node, now: () => number): Promise<void> {
  await node.runUntilIdle();
  while (node.status !== 'crashed') {
    const [next] = await node.pendingTimers({ limit: 1 });
    if (!next || next.dueAtMs > DEADLINE_MS || now() > DEADLINE_MS) return;
    await node.runFor(Math.max(1, next.dueAtMs - now()));
  }
}

async function judge(run: Run, node: Node): Promise<Omit<Outcome, 'crashes'>> {
  const { status, configuration, position } = await node.state(ACTOR);
  if (status !== 'done' || configuration[0] !== 'pass') {
    run.errors.push(`${status === 'done' ? 'ended' : 'stuck'} in ${configuration.join(', ')}`);
  }
  for (const { message } of (await node.verify()).divergences) run.errors.push(`replay diverges: ${message}`);
  return { failure: run.errors[0], entries: position };
}
