import type { Storage } from 'vertep';
import type { Release } from './cases/release.js';

const ORDER_TYPE = 'https://example.org/charts/order';

/** The time at which the sample store's story begins. */
export const SAMPLE_START_MS = Date.UTC(2026, 0, 1);

/** The address of an order in the sample store. */
export const sampleOrder = (key: string): string => `${ORDER_TYPE}/${key}`;

/** Version 2 renames the state `paid` to `settled`. */
const chartWith = (paid: string): string => `
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" initial="open">
  <datamodel>
    <data id="total" expr="0"/>
    <data id="payment"/>
    <data id="luck"/>
    <data id="parcel"/>
  </datamodel>
  <state id="open">
    <transition event="add"><assign location="total" expr="total + _event.data.amount"/></transition>
    <transition event="pay" target="${paid}">
      <assign location="payment" expr="_event.data"/>
      <assign location="luck" expr="Math.random()"/>
      <send event="pack" delay="3600s"/>
    </transition>
  </state>
  <state id="${paid}"><transition event="pack" target="packing"/></state>
  <state id="packing">
    <invoke id="warehouse">
      <content>
        <scxml version="1.0" initial="picking">
          <state id="picking">
            <onentry><send event="picked" delay="7200s"/></onentry>
            <transition event="picked" target="packed"/>
          </state>
          <final id="packed"><donedata><param name="parcel" expr="'P-1'"/></donedata></final>
        </scxml>
      </content>
    </invoke>
    <transition event="done.invoke.warehouse" target="shipped">
      <assign location="parcel" expr="_event.data.parcel"/>
    </transition>
  </state>
  <final id="shipped"/>
</scxml>`;

/** A payload with the values that JSON cannot hold. */
export const SAMPLE_PAYMENT = {
  at: new Date(SAMPLE_START_MS),
  cents: 2n ** 70n,
  lines: new Map([['tea', new Set([1, 2])]]),
  token: new Uint8Array([0, 255]),
};

/** Fills an empty storage with one order in each situation that a later release must be able to continue. */
export async function writeSampleStore(release: Release, storage: Storage): Promise<void> {
  const { Shell, createNode, readScxml } = release;
  const node = createNode({ storage, shell: Shell.virtualTime(SAMPLE_START_MS).shell, snapshotInterval: 4 });
  const from = await node.registerType(ORDER_TYPE, readScxml(chartWith('paid')).chart);
  await node.start();
  const pay = async (key: string): Promise<void> => {
    for (let amount = 1; amount <= 5; amount++) {
      await node.send(sampleOrder(key), { name: 'add', data: { amount } });
    }
    await node.send(sampleOrder(key), { name: 'pay', data: SAMPLE_PAYMENT }, { id: `pay-${key}` });
  };

  await pay('done');
  await node.runFor(3 * 3_600_000);
  await node.send(sampleOrder('done'), 'refund');
  await pay('child');
  await node.runFor(3_600_000);
  await pay('timer');
  await pay('migrated');
  await node.fork(sampleOrder('timer'), 6, sampleOrder('fork'));

  const to = await node.registerType(ORDER_TYPE, readScxml(chartWith('settled')).chart);
  node.registerMigration({ iri: 'urn:example:settle', from, to, renameStates: { paid: 'settled' } });
  await node.migrate(sampleOrder('migrated'), 'urn:example:settle');
  await node.runUntilIdle();
  await node.close();
}
