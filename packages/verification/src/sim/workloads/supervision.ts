import { type InvocationContext, fnActor, streamActor } from '@vertep/runtime';
import { FAIL_THE_TURN, type WorkloadMaker, addresses, chartOf, firstUnsound, forbid } from './workload.js';

const TYPE = 'sim:boss';
const STREAM_ITEMS = 4;
const RESTART = 'vt:restart="on-failure" vt:restart-limit="2" vt:restart-backoff="20ms"';

const BOSS = chartOf(
  { begun: '0', ended: '0', items: '0' },
  `<state id="boss">
    <transition event="chart function stream stop break step"/>
    <state id="idle">
      <transition event="chart" target="withChart"/>
      <transition event="function" target="withFunction"/>
      <transition event="stream" target="withStream"/>
    </state>
    <state id="busy">
      <onentry><assign location="begun" expr="begun + 1"/><assign location="items" expr="0"/></onentry>
      <onexit><assign location="ended" expr="ended + 1"/></onexit>
      <transition event="stop error.execution" target="idle"/>
      <state id="withChart">
        <invoke id="child" ${RESTART}><param name="run" expr="begun"/><content>
          <scxml version="1.0">
            <datamodel><data id="run"/><data id="steps" expr="0"/></datamodel>
            <state id="stepping">
              <onentry><send event="next" delay="25ms"/></onentry>
              <transition event="next" cond="steps === 3" target="end"/>
              <transition event="next" target="stepping">
                <assign location="steps" expr="steps + 1"/>
                <send event="step" target="#_parent" namelist="run steps"/>
              </transition>
              <transition event="break">${FAIL_THE_TURN}</transition>
            </state>
            <final id="end"/>
          </scxml>
        </content></invoke>
        <transition event="step" cond="_event.data.run === begun">
          ${forbid('_event.data.steps !== 1 &amp;&amp; _event.data.steps !== items + 1', 'a step out of turn')}
          <assign location="items" expr="_event.data.steps"/>
        </transition>
        <transition event="break"><send event="break" target="#_child"/></transition>
        <transition event="done.invoke.child" target="idle"/>
      </state>
      <state id="withFunction">
        <invoke id="function" type="urn:sim:function" ${RESTART}><param name="serial" expr="begun"/></invoke>
        <transition event="done.invoke.function" target="idle">
          ${forbid('_event.data !== begun', 'the result of another invocation')}
        </transition>
      </state>
      <state id="withStream">
        <invoke id="stream" type="urn:sim:stream" ${RESTART}/>
        <transition event="item">
          ${forbid('_event.data !== items', 'an item out of turn')}
          <assign location="items" expr="items + 1"/>
        </transition>
        <transition event="done.invoke.stream" target="idle">
          ${forbid(`items !== ${STREAM_ITEMS}`, 'a stream that ended early')}
        </transition>
      </state>
    </state>
  </state>`,
);

/** Parents invoke charts, functions and streams that fail, are restarted and are cancelled. */
export const supervision: WorkloadMaker = (world) => {
  const { random, ledger } = world;
  const bosses = addresses(TYPE, 3);
  /** For each invocation of the function, the key that it first ran under. */
  const keys = new Map<string, string>();
  const begin = ({ idempotencyKey }: InvocationContext): void => {
    const [, actor, position] = /^(.+)\/entry\/(\d+)\//.exec(idempotencyKey)!;
    ledger.sawPosition('An invoked actor', actor!, Number(position));
  };
  return {
    install(node, process) {
      const work = async (): Promise<void> => {
        await process.sleep(random.between(0, 30));
        if (world.strikes('invoked actor fails', 0.05, process.name)) throw new Error('The job failed.');
      };
      const run = async ({ serial }: { serial: number }, context: InvocationContext): Promise<number> => {
        begin(context);
        const invocation = `${context.address} ${serial}`;
        if ((keys.get(invocation) ?? context.idempotencyKey) !== context.idempotencyKey)
          world.violate('idempotency-key', `Invocation ${invocation} ran under two keys.`);
        keys.set(invocation, context.idempotencyKey);
        await work();
        return serial;
      };
      node.registerActorKind('urn:sim:function', fnActor(run));
      node.registerActorKind(
        'urn:sim:stream',
        streamActor(async function* (_input, context) {
          begin(context);
          for (let data = context.journaled; data < STREAM_ITEMS; data++) {
            await work();
            yield { name: 'item', data };
          }
        }),
      );
      return node.registerType(TYPE, BOSS);
    },
    act: (client) =>
      client.send(
        random.pick(bosses),
        random.pick(['chart', 'chart', 'function', 'stream', 'stream', 'stop', 'break']),
      ),
    check: (finals) => firstUnsound(finals, TYPE, ({ data }) => data['begun'] === data['ended']),
  };
};
