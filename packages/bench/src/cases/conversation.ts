import { type Row, type Setting, sized } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { conversationRows } from '../subjects/conversation.js';

const CONVERSATION = scxml(`
  <datamodel><data id="messages" expr="[]"/></datamodel>
  <state id="talking">
    <transition event="say"><script>messages.push(_event.data)</script></transition>
  </state>`);

/** A script appends 5 kB to an actor's data at each turn. */
export function run(setting: Setting): Promise<Row[]> {
  const turns = sized(160, setting);
  return conversationRows(
    { chart: CONVERSATION, label: '5 kB turn', turns, rounds: 5, diskTarget: 3 },
    setting.directory,
  );
}
