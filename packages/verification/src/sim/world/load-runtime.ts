import { Shell, type Telemetry, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import * as v from 'valibot';

const CHART = `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <state id="idle"><onentry>
    <vt:reminder name="daily" event="tick" cron="0 0 * * *"/>
    <vt:migrate to="urn:example:version" migration="urn:example:migration"/>
  </onentry></state>
</scxml>`;

const INVOKING = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="idle"/>
  <state id="busy"><invoke type="urn:example:kind"/></state>
</scxml>`;

const ignore = (): void => {};
const SILENT: Telemetry = {
  watch: () => ignore,
  sending: ignore,
  turn: ignore,
  commit: ignore,
  deadLetter: ignore,
  runaway: ignore,
};

let loaded: Promise<void> | undefined;

/** Has the runtime import what it loads on first use. An import takes real time, which a run cannot wait for. */
export function loadRuntime(): Promise<void> {
  return (loaded ??= useEveryModule());
}

async function useEveryModule(): Promise<void> {
  const node = createNode({
    storage: new MemoryStore(),
    shell: Shell.virtualTime(0).shell,
    telemetry: SILENT,
  });
  await node.registerType('urn:example:type', readScxml(CHART).chart, {
    events: { tick: v.undefined() },
    retain: {},
  });
  node.registerWorker('urn:example:worker', { poolSize: 1 }, () => {});
  await node.registerType('urn:example:invoking', readScxml(INVOKING).chart);
  await node.start();
  await node.spawn('urn:example:invoking/1');
  await node.terminate('urn:example:invoking/1');
  await node.ask('urn:example:invoking/1', 'refused', { id: 'kept' }).catch(() => {});
  await node.runUntilIdle();
  await node.verify();
  await node.subscriptions();
  await node.close();
}
