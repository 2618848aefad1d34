import { CALLERS, alternate, checkCount, drive, elapsedMs } from '../measure/rounds.js';
import { type Row, type Setting, sized } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { ADD, addressOf, startNode, stopNode, storedValue } from '../subjects/vertep.js';

/** Counts on `add`, and passes `forward` on as an `add`. */
const COUNTER_OR_RELAY = scxml(`
  <datamodel><data id="count" expr="0"/><data id="receiver"/></datamodel>
  <state id="running">
    <transition event="add"><assign location="count" expr="count + _event.data.by"/></transition>
    <transition event="forward">
      <send event="add" targetexpr="receiver"><param name="by" expr="_event.data.by"/></send>
    </transition>
  </state>`);

const FORWARD = { ...ADD, name: 'forward' };

/** One receiver, fed by callers or by one other actor. A round lasts until the receiver has every message. */
export async function run(setting: Setting): Promise<Row[]> {
  const messages = sized(10_000, setting);
  const [receiver, relay] = [addressOf(0), addressOf(1)];
  const node = await startNode(setting.directory, COUNTER_OR_RELAY);
  await node.spawn(relay, { data: { receiver } });
  let sent = 0;
  const perSecond = async (to: string, event: typeof ADD): Promise<number> => {
    const tookMs = await elapsedMs(async () => {
      sent += await drive(
        CALLERS,
        (started) => started < messages,
        () => node.send(to, event),
      );
      await node.runUntilIdle();
    });
    checkCount('The count', await storedValue(node, receiver, 'count'), sent);
    return (messages * 1000) / tookMs;
  };
  const rates = await alternate({
    relayed: () => perSecond(relay, FORWARD),
    direct: () => perSecond(receiver, ADD),
  });
  await stopNode(node);
  return [
    {
      name: 'One receiver, through a relay',
      unit: '/s',
      samples: rates.relayed,
      against: { label: 'directly', samples: rates.direct },
      target: { atLeast: 0.4 },
    },
  ];
}
