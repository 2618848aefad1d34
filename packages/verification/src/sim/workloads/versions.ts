import type { Chart } from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import { resumeAll } from './operator.js';
import { type WorkloadMaker, addresses, chartOf, firstUnsound } from './workload.js';

const TYPE = 'sim:tally';
const MIGRATION = 'urn:sim:to-cents';

function tally(state: string, unit: number, more: string): Chart {
  return chartOf(
    { added: '0', total: '0', unit: String(unit) },
    `<state id="${state}">
      <transition event="add">
        <assign location="added" expr="added + 1"/>
        <send event="book" delay="120ms"/>
      </transition>
      <transition event="book"><assign location="total" expr="total + ${unit}"/></transition>
      <transition event="upgrade">${more}</transition>
      <transition event="retire" cond="total === added * ${unit}" target="retired"/>
      <transition event="retire error"/>
    </state>
    <final id="retired"/>`,
  );
}

const NEW = tally('cents', 100, '');
const OLD = tally('euros', 1, `<vt:migrate to="${chartVersion(NEW)}" migration="${MIGRATION}"/>`);

/** Actors are migrated and forked with timers pending. Each addition must be booked once, in the right unit. */
export const versions: WorkloadMaker = (world) => {
  const { random, ledger } = world;
  const tallies = addresses(TYPE, 4);
  const forked: string[] = [];
  const migrated: string[] = [];
  return {
    async install(node) {
      const to = await node.registerType(TYPE, NEW);
      const from = await node.registerType(TYPE, OLD);
      const transform = (data: Record<string, unknown>): Record<string, unknown> => ({
        ...data,
        total: (data['total'] as number) * 100,
        unit: 100,
      });
      node.registerMigration({ iri: MIGRATION, from, to, renameStates: { euros: 'cents' }, transform });
    },
    async act(client) {
      const actor = random.pick(tallies);
      const deed = random.between(1, 20);
      if (deed > 5 || ledger.head(actor) === 0) return client.send(actor, 'add');
      if (deed > 3) return client.send(actor, random.pick(['upgrade', 'upgrade', 'retire']));
      if (deed === 3) {
        if (await client.attempt((node) => node.migrate(actor, MIGRATION), ['migration-refused']))
          migrated.push(actor);
        return;
      }
      const target = `${TYPE}/fork${world.serial()}`;
      const position = random.between(1, ledger.head(actor));
      if (!(await client.attempt((node) => node.fork(actor, position, target)))) return;
      ledger.sawPosition('The caller of fork', target, 1);
      forked.push(target);
      tallies.push(target);
      // With a timer pending it starts paused.
      await client.attempt((node) => node.resume(target), ['control-refused']);
    },
    finish: (client) => resumeAll(client, TYPE),
    check: (finals) =>
      firstUnsound(
        finals,
        TYPE,
        ({ data }, actor) =>
          data['total'] === data['added']! * data['unit']! &&
          (data['unit'] === 100 || !migrated.includes(actor)) &&
          (ledger.of(actor).entries[0]!.kind === 'fork' || !forked.includes(actor)),
      ),
  };
};
