import { fnActor } from '@vertep/runtime';
import { ABORT } from '../world/job-ledger.js';
import { doJob, handlerInstaller } from './handlers.js';
import { operateOnJob } from './jobs.js';
import { type WorkloadMaker, addresses, chartOf, firstUnsound, forbid } from './workload.js';

const TYPE = 'sim:payer';
const WORKER = 'worker:bank';
const FUNCTION = 'urn:sim:charge';
const OPTIONS = { poolSize: 2, retry: { maxAttempts: 4, backoffMs: 100 } };

const PAYER = chartOf(
  { serial: '0' },
  `<state id="payer">
    <transition event="request invoke ${ABORT}"/>
    <state id="idle">
      <transition event="request" target="requesting"/>
      <transition event="invoke" target="invoking"/>
    </state>
    <state id="busy">
      <onentry><assign location="serial" expr="serial + 1"/></onentry>
      <transition event="${ABORT} error" target="idle"/>
      <transition event="vt:reply done.invoke" target="idle">
        ${forbid('_event.data.serial !== serial', 'the result of a job that was cancelled')}
      </transition>
      <state id="requesting">
        <vt:request target="${WORKER}" event="charge" timeout="150ms"><param name="serial" expr="serial"/></vt:request>
      </state>
      <state id="invoking">
        <invoke id="charge" type="${FUNCTION}"><param name="serial" expr="serial"/></invoke>
      </state>
    </state>
  </state>`,
);

/** Requests and invocations time out or are left while their jobs wait, run or back off. */
export const cancellations: WorkloadMaker = (world) => {
  const { random, store } = world;
  const payers = addresses(TYPE, 6);
  world.spawn(store.jobs.declare([WORKER]));
  const installHandlers = handlerInstaller((node, process) => {
    node.registerWorker(WORKER, OPTIONS, ({ data }, { messageId }) =>
      doJob(process, messageId).then(() => data),
    );
    const charge = fnActor((input, { idempotencyKey }) => doJob(process, idempotencyKey).then(() => input));
    node.registerActorKind(FUNCTION, charge, OPTIONS);
  });
  return {
    install(node, process) {
      installHandlers(node, process);
      return node.registerType(TYPE, PAYER);
    },
    act(client) {
      const begin = random.pick(['request', 'invoke']);
      if (random.chance(0.1)) return operateOnJob(client, random.pick([WORKER, FUNCTION]));
      if (random.chance(0.1)) return client.sendAtOnce(random.pick(payers), [begin, ABORT]);
      return client.send(random.pick(payers), random.chance(0.3) ? ABORT : begin);
    },
    check: (finals) => firstUnsound(finals, TYPE, ({ states }) => states.includes('idle')),
  };
};
