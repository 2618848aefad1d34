import { Address, readScxml, type Chart } from 'vertep';

/** The type of every actor in a cluster fault run. */
export const COUNTER = 'https://example.org/charts/sequence';

/** The actor that a client sends to. */
export const counterAt = (key: number): string => Address.virtualActor(COUNTER, `${key}`);

/** The actor that it passes each message on to, most often on another node. */
export const echoAt = (key: number): string => Address.virtualActor(COUNTER, `${key}-echo`);

/** Counts numbered messages, notes any that is lost, doubled or out of order, and passes each on. */
export function counterChart(): Chart {
  return readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="count" expr="0"/><data id="strays" expr="0"/></datamodel>
  <state id="counting">
    <transition event="next">
      <script>if (_event.data.number !== ++count) strays++</script>
      <if cond="_event.data.echo">
        <send event="next" targetexpr="_event.data.echo"><param name="number" expr="_event.data.number"/></send>
      </if>
    </transition>
  </state>
</scxml>`).chart;
}

/** What the rig can ask of a node's process. */
export type Order =
  | { do: 'send'; key: number; number: number }
  | { do: 'count'; actor: string }
  | { do: 'subscribe' }
  | { do: 'add'; keys: number[]; round: number }
  | { do: 'flood'; forMs: number }
  | { do: 'view'; keys: number }
  | { do: 'begin'; key: number; rounds: number; tenant: number };

/** How a node sees the cluster: each healthy member's number of shards, and the name of each key's owner. */
export interface View {
  shards: number[];
  owners: (string | undefined)[];
  /** It grows with each grant of a shard. */
  epochs: number;
}
