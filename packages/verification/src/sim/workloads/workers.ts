import { encodeValue } from '@vertep/core';
import { FAIL_THE_TURN, type WorkloadMaker, addresses, chartOf, firstUnsound, forbid } from './workload.js';

const TYPE = 'sim:caller';
const WORKER = 'worker:flaky';

const CALLER = chartOf(
  { issued: '0', open: '[]', fragile: 'true' },
  `<state id="calling">
    <transition event="call">
      <assign location="issued" expr="issued + 1"/>
      <assign location="open" expr="[...open, issued]"/>
      <send event="job" target="${WORKER}"><content expr="issued"/></send>
    </transition>
    <transition event="vt:reply">
      ${forbid('!open.includes(_event.data)', 'a second result')}
      <script>open.splice(open.indexOf(_event.data), 1)</script>
    </transition>
    <transition event="error.execution"/>
    <transition event="flip"><assign location="fragile" expr="!fragile"/></transition>
    <transition event="knock"><if cond="fragile">${FAIL_THE_TURN}</if></transition>
  </state>`,
);

/** Jobs go to a worker that throws and hangs. Some messages fail their turn, and are redriven as dead letters. */
export const workers: WorkloadMaker = (world) => {
  const { random, ledger } = world;
  const callers = addresses(TYPE, 2);
  const installed = new WeakSet<object>();
  return {
    install(node, process) {
      const options = { poolSize: 2, timeoutMs: 200, retry: { maxAttempts: 2, backoffMs: 10 } };
      if (!installed.has(node)) {
        node.registerWorker<number>(WORKER, options, async ({ name, data }, { messageId }) => {
          if (process.acts()) ledger.sawEffect('A worker', { messageId, name, payload: encodeValue(data) });
          await process.sleep(
            world.strikes('worker hangs', 0.03, process.name) ? 1000 : random.between(0, 20),
          );
          if (world.strikes('worker fails', 0.1, process.name)) throw new Error('The worker failed.');
          return data;
        });
      }
      installed.add(node);
      return node.registerType(TYPE, CALLER);
    },
    async act(client) {
      const caller = random.pick(callers);
      if (random.chance(0.8)) return client.sendAtOnce(caller, ['call', 'call']);
      if (random.chance(0.7)) return client.send(caller, random.pick(['flip', 'knock', 'unheard-of']));
      const [letter] = await world.store.deadLetters(caller);
      if (!letter) return;
      const redrive = await client.attempt(
        (node) => node.redrive(caller, letter.message.messageId),
        ['no-such-dead-letter'],
      );
      if (redrive) ledger.sawReceipt(caller, redrive.result);
    },
    check: (finals) =>
      firstUnsound(finals, TYPE, ({ data }, actor) => {
        const failures = ledger.of(actor).entries.filter(({ input }) => input?.name === 'error.execution');
        return (data['open'] as unknown as number[]).length === failures.length;
      }),
  };
};
