import type { Chart } from '@vertep/core';
import type { ActorView, Node } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import type { Client } from './client.js';
import type { SimProcess } from '../world/process.js';
import type { World } from '../world/world.js';

/** Some charts, what clients do to them, and what must hold in the end. */
export interface Workload {
  /** Registers its charts, workers and the like on a node that is starting. It may run again if the store fails. */
  install(node: Node, process: SimProcess): Promise<unknown>;
  /** One thing that a client does. */
  act(client: Client): Promise<unknown>;
  /** Undoes, once the faults have stopped, whatever would keep the world from getting quiet. */
  finish?(client: Client): Promise<void>;
  /** Gives what is wrong with the last states, once the world is quiet. */
  check(finals: ReadonlyMap<string, ActorView>): Promise<string | undefined> | string | undefined;
}

/** Makes a workload for one run. */
export type WorkloadMaker = (world: World) => Workload;

/** An action that runs past the script budget, so that its turn always fails. */
export const FAIL_THE_TURN = '<script>while (true) {}</script>';

/** An action by which a chart reports that it saw the impossible, if a condition holds. */
export function forbid(condition: string, what: string): string {
  return `<if cond="${condition}"><assign location="wrong" expr="'${what}'"/></if>`;
}

/** A chart with these variables and states, and a variable `wrong` for `forbid`. */
export function chartOf(variables: Record<string, string>, states: string): Chart {
  const data = Object.entries({ ...variables, wrong: "''" }).map(
    ([id, expr]) => `<data id="${id}" expr="${expr}"/>`,
  );
  return readScxml(`<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
    <datamodel>${data.join('')}</datamodel>${states}</scxml>`).chart;
}

/** The addresses of a few actors of a type. */
export function addresses(type: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${type}/${index}`);
}

/** Describes the first actor of a type whose last state is not as it should be. */
export function firstUnsound(
  finals: ReadonlyMap<string, ActorView>,
  type: string,
  sound: (view: ActorView & { data: Record<string, number> }, actor: string) => boolean,
): string | undefined {
  for (const [actor, view] of finals) {
    if (actor.startsWith(`${type}/`) && !sound(view as ActorView & { data: Record<string, number> }, actor))
      return `${actor} ends in [${view.configuration.join(', ')}] with ${JSON.stringify(view.data)}.`;
  }
  return undefined;
}
