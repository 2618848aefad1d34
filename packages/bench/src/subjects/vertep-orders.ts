import type { Storage } from 'vertep';
import { CALLERS } from '../measure/rounds.js';
import { scxml } from './charts.js';
import { APPROVAL, JOBS, type Orders, PAUSE_MS, type RunJob } from './order.js';
import { addressOf, countFound, startNode, stopNode } from './vertep.js';

const workerOf = (job: string): string => `urn:bench:${job}`;
const KEEP = '<assign location="result" expr="_event.data"/>';

const jobState = (job: string, next: string): string => `
  <state id="${job}">
    <vt:request target="${workerOf(job)}" event="${job}"><content expr="result"/></vt:request>
    <transition event="vt:reply" target="${next}">${KEEP}</transition>
  </state>`;

const ORDER = scxml(`
  <datamodel><data id="caller"/><data id="result"/></datamodel>
  <state id="placed">
    <transition event="approve" target="reserve"><assign location="caller" expr="_event.correlationid"/>${KEEP}</transition>
  </state>
  ${jobState('reserve', 'charge')}
  ${jobState('charge', 'pause')}
  <state id="pause">
    <onentry><send event="resume" delay="${PAUSE_MS}ms"/></onentry>
    <transition event="resume" target="ship"/>
  </state>
  ${jobState('ship', 'shipped')}
  <final id="shipped">
    <onentry><send event="vt:reply" targetexpr="caller"><content expr="result"/></send></onentry>
  </final>`);

/** Orders as the actors of a node, with a worker for each job. */
export async function vertepOrders(place: string | Storage, runJob: RunJob): Promise<Orders> {
  const node = await startNode(place, ORDER, {}, (created) => {
    for (const job of JOBS)
      created.registerWorker<string>(workerOf(job), { poolSize: CALLERS }, ({ data }) => runJob(job, data));
  });
  return {
    async place(key) {
      await node.spawn(addressOf(key));
      return node.ask(addressOf(key), { name: 'approve', data: APPROVAL });
    },
    completed: () => countFound(node, { status: 'done' }),
    close: () => stopNode(node),
  };
}
