import { setTimeout as sleep } from 'node:timers/promises';
import { Address, fnActor, readScxml, type JobContext, type Node } from 'vertep';

const BATCH = 'https://example.org/charts/batch';
const POOLED = 'urn:example:pooled';
const LIMITED = 'urn:example:limited';
const FUNCTION = 'urn:example:function';

/** The regions of the chart. Each runs one job in each round. */
export const LANES: readonly string[] = ['pooled', 'limited', 'invoked'];

/** An actor that runs rounds of jobs. */
export const batchAt = (key: number): string => Address.virtualActor(BATCH, `${key}`);

/** What such an actor knows. `repeats` counts the results that came from a second or later attempt. */
export interface BatchData {
  results: Record<string, number>;
  strays: number;
  repeats: number;
}

const lane = (name: string, start: string, result: string): string => `
  <state id="${name}">
    <state id="${name}-waiting">
      ${start}
      <transition event="${result}" cond="_event.data.lane === '${name}'" target="${name}-done">
        <script>
          if (_event.data.round !== ++results.${name}) strays++;
          if (_event.data.attempt !== 1) repeats++;
        </script>
      </transition>
    </state>
    <final id="${name}-done"/>
  </state>`;

const input = (name: string): string => `<content expr="({ lane: '${name}', round, tenant })"/>`;
const request = (name: string, worker: string): string =>
  lane(
    name,
    `<vt:request event="work" target="${worker}" timeout="1h">${input(name)}</vt:request>`,
    'vt:reply',
  );

const CHART = `
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel>
    <data id="results" expr="({ pooled: 0, limited: 0, invoked: 0 })"/>
    <data id="round" expr="0"/><data id="rounds"/><data id="tenant"/>
    <data id="strays" expr="0"/><data id="repeats" expr="0"/>
  </datamodel>
  <state id="idle">
    <transition event="begin" target="working">
      <script>rounds = _event.data.rounds; tenant = _event.data.tenant</script>
    </transition>
  </state>
  <parallel id="working">
    <onentry><script>round++</script></onentry>
    ${request('pooled', POOLED)}
    ${request('limited', LIMITED)}
    ${lane('invoked', `<invoke id="call" type="${FUNCTION}">${input('invoked')}</invoke>`, 'done.invoke.call')}
    <transition event="done.state.working" cond="round !== rounds" target="working"/>
    <transition event="done.state.working" target="finished"/>
  </parallel>
  <state id="finished"/>
</scxml>`;

async function work(data: unknown, { attempt, signal }: JobContext): Promise<unknown> {
  await sleep(50, undefined, { signal });
  return { ...(data as object), attempt };
}

/** Gives a node the chart and its handlers. No job may fail, however often its node is killed. */
export async function registerJobs(node: Node): Promise<void> {
  const options = { poolSize: 64, retry: { maxAttempts: 100 } };
  node.registerWorker(POOLED, options, ({ data }, context) => work(data, context));
  node.registerWorker<{ tenant: number }>(
    LIMITED,
    { ...options, concurrency: { limit: 4, key: ({ data }) => data.tenant } },
    ({ data }, context) => work(data, context),
  );
  node.registerActorKind(FUNCTION, fnActor(work), options);
  await node.registerType(BATCH, readScxml(CHART).chart);
}
