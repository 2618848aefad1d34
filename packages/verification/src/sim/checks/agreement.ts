import { isDeepStrictEqual } from 'node:util';
import { namedNode, scalarLiteral, stateIri } from '@vertep/rdf';
import { type ActorView, type Node, createNode } from '@vertep/runtime';
import { statePredicates, variablePredicate } from '@vertep/store';
import { SimProcess } from '../world/process.js';
import type { World } from '../world/world.js';

/** A state that a node showed at some point of the run. */
export interface Sighting {
  actor: string;
  view: ActorView;
}

/** A node that is never started, for reading the store itself. */
export function createAuditor(world: World): Node {
  const { shell, logger } = new SimProcess(world, 'audit');
  return createNode({ storage: world.store, shell, logger });
}

/**
 * Checks that replay from entry 1, the snapshots, the state graph and all that live nodes showed agree.
 * @returns The last state of each actor.
 */
export async function checkAgreement(
  world: World,
  auditor: Node,
  sightings: readonly Sighting[],
): Promise<Map<string, ActorView>> {
  for (const { address, position, message } of (await auditor.verify()).divergences)
    world.violate('agreement', `${address} diverges at entry ${position}: ${message}`);
  const finals = new Map<string, ActorView>();
  for (const [actor, { entries }] of world.ledger.actors) {
    if (entries.length === 0) continue;
    const view = await auditor.state(actor);
    finals.set(actor, view);
    await checkGraph(world, actor, view);
  }
  for (const { actor, view } of sightings) {
    const last = finals.get(actor);
    const replayed = last?.position === view.position ? last : await auditor.stateAt(actor, view.position);
    if (isDeepStrictEqual(view, replayed)) continue;
    const [shown, truth] = [view, replayed].map((each) => JSON.stringify(each));
    world.violate('agreement', `A node showed ${actor} as ${shown}, but replay gives ${truth}.`);
  }
  return finals;
}

async function checkGraph(world: World, actor: string, view: ActorView): Promise<void> {
  const { inState, status, chartVersion, chartType, key } = statePredicates;
  const expected = [
    `${status.value} ${view.status}`,
    `${chartVersion.value} ${view.version}`,
    ...view.states.map((id) => `${inState.value} ${stateIri(view.version, id)}`),
    ...Object.entries(view.data).flatMap(([name, value]) =>
      typeof value === 'number' || typeof value === 'boolean' || typeof value === 'string'
        ? `${variablePredicate(name).value} ${scalarLiteral(value)?.value}`
        : [],
    ),
  ].sort();
  const found: string[] = [];
  const self = namedNode(actor);
  for await (const page of world.store.quads.match({ graph: self, subject: self })) {
    for (const { subject, predicate, object } of page) {
      const shown = predicate.value !== chartType.value && predicate.value !== key.value;
      if (shown && subject.value === actor) found.push(`${predicate.value} ${object.value}`);
    }
  }
  if (isDeepStrictEqual(found.sort(), expected)) return;
  world.violate(
    'agreement',
    `The graph of ${actor} has [${found.join(', ')}], not [${expected.join(', ')}].`,
  );
}
