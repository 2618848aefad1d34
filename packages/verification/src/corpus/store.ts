import { encodeValue } from '@vertep/core';
import { Address, type Node, TiramemsuBackend, createNode, readScxml } from 'vertep';
import { Random } from '../sim/world/random.js';
import { generate } from './generate.js';
import { ENGINE_STATEMENTS, HELPERS, VARIABLES } from './grammar.js';

const CHARTS = 20;
const TURNS_PER_CHART = 100;

/** What a process makes of a store: what each turn left in the variables, and where replay disagreed. */
export interface Reading {
  turns: string[];
  divergences: string[];
}

const typeOf = (index: number): string => `https://example.org/charts/corpus-${index}`;
const actorOf = (index: number): string => Address.virtualActor(typeOf(index), 'only');

/** Each event runs one generated script on fresh variables. `outcomes` keeps them all, and the text of any error. */
function chartOf(random: Random): string {
  const names = Object.keys(VARIABLES).join(', ');
  const reset = Object.entries(VARIABLES).map(([name, value]) => `${name} = ${value};`);
  const transitions = Array.from({ length: TURNS_PER_CHART }, (_, turn) => {
    const form = random.chance(0.2)
      ? random.pick(ENGINE_STATEMENTS)
      : 'a = «number»; b = «text»; «statement»';
    return `<transition event="turn${turn}">
      <raise event="keep"/><script>reset()</script><script><![CDATA[${generate(form, random, 3)}]]></script>
    </transition>`;
  });
  // No snapshot can hold a WeakMap, so every reader must replay.
  return `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
    <script><![CDATA[
      var outcomes = [], unsaved = new WeakMap(), ${names};
      function reset() { ${reset.join(' ')} }
      ${HELPERS}
    ]]></script>
    <state id="open">
      <transition event="keep"><script>outcomes.push([${names}])</script></transition>
      <transition event="error.execution"><script>outcomes.at(-1).push(_event.data.message)</script></transition>
      ${transitions.join('\n')}
    </state>
  </scxml>`;
}

async function withNode(directory: string, use: (node: Node) => Promise<string[]>): Promise<Reading> {
  const storage = await TiramemsuBackend.open(directory, { shards: 1 });
  // It would warn that it can take no snapshot.
  const node = createNode({ storage, logger: { info() {}, warn() {}, error: console.error } });
  try {
    const divergences = await use(node);
    const turns: string[] = [];
    for (let index = 0; index < CHARTS && divergences.length === 0; index++) {
      const { data } = await node.state(actorOf(index));
      turns.push(...(data['outcomes'] as unknown[]).map((outcome) => encodeValue(outcome)));
    }
    return { turns, divergences };
  } finally {
    await node.close();
    await storage.close();
  }
}

/** Runs generated turns into an empty directory. */
export function writeCorpus(directory: string, seed: number): Promise<Reading> {
  const random = new Random(seed);
  return withNode(directory, async (node) => {
    for (let index = 0; index < CHARTS; index++)
      await node.registerType(typeOf(index), readScxml(chartOf(random)).chart);
    await node.start();
    for (let turn = 0; turn < TURNS_PER_CHART; turn++)
      await Promise.all(
        Array.from({ length: CHARTS }, (_, index) => node.send(actorOf(index), `turn${turn}`)),
      );
    return [];
  });
}

/** Replays what `writeCorpus` wrote. */
export function replayCorpus(directory: string): Promise<Reading> {
  return withNode(directory, async (node) => (await node.verify()).divergences.map(({ message }) => message));
}
