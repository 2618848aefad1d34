import { quadLine } from '@vertep/rdf';
import { MemoryStore } from '@vertep/sparql';
import { ORDER_CHART } from '../src/test-kit/order-chart.js';
import {
  addressOf,
  append,
  commit,
  creation,
  entry,
  letter,
  ORDER,
  range,
  V1,
} from '../src/test-kit/samples.js';

export * from '../src/test-kit/samples.js';

/** Three rounds of commits, which between them change all that a projection shows. */
export const rounds = [
  async (store) => {
    await store.putVersion({ version: V1, type: ORDER, chart: JSON.stringify(ORDER_CHART), retired: false });
    await commit(store, creation('1', { variables: [['total', 0.1]] }), creation('2'));
    await commit(store, { actor: addressOf('only letters'), deadLetters: [letter('a')] });
  },
  async (store) => {
    await commit(
      store,
      append(addressOf('1'), entry(2), { exited: ['open'], entered: ['paid'], variables: [['total', 30]] }),
    );
    await commit(store, { actor: addressOf('2'), deadLetters: [letter('b')] });
    await commit(store, { ...creation('long'), entries: range(1, 230).map((position) => entry(position)) });
    await commit(store, { actor: addressOf('only letters'), retireDeadLetters: ['a'] });
  },
  (store) => commit(store, { actor: addressOf('2'), retireDeadLetters: ['b'] }),
];

/** A source that has had the first `count` rounds. */
export async function sourceAfter(count) {
  const source = new MemoryStore();
  for (const round of rounds.slice(0, count)) await round(source);
  return source;
}

/** All that a store lists, as sorted lines, less the mark that is random. */
export async function linesOf(store, { marks = true } = {}) {
  const lines: string[] = [];
  for await (const page of store.quads.match({})) lines.push(...page.map(quadLine));
  const left = marks ? 'projectedRevision' : '<urn:vertep:projection>';
  return lines.filter((line) => !line.includes(left)).sort();
}

/** A graph store whose writes fail, half done, once it has made `writesLeft` of them. */
export class FailingGraphs extends MemoryStore {
  writesLeft = Infinity;

  insertQuads(quads) {
    return this.#write((count) => super.insertQuads(quads.slice(0, count(quads))));
  }

  removeQuads(quads) {
    return this.#write((count) => super.removeQuads(quads.slice(0, count(quads))));
  }

  clearGraph(graph) {
    return this.#write(() => super.clearGraph(graph));
  }

  async #write(apply) {
    if (this.writesLeft-- > 0) return apply(({ length }) => length);
    await apply(({ length }) => length >> 1);
    throw new Error('the graph store is down');
  }
}

/** Erases actors whole. */
export async function erase({ deletion }, keys, reusable = false) {
  const actors = keys.map((key) => addressOf(key));
  await deletion.beginErasures(
    actors.map((actor) => ({ actor, reusable })),
    0,
  );
  while (!(await deletion.purge(actors)));
}
