import { vt } from '@vertep/rdf';
import type { GraphStore } from '../graph/graph-store.js';
import { type ActorProgress, replaceGraphs } from './copy.js';
import { ROWS_PER_ANSWER, noMarks, quadsOf, valuesOf } from './marks.js';

/**
 * Removes all that the target has of the actors that the source no longer has: those that are erased, whether or not
 * the address is in use again, and those that a restored source has less of. Their marks go last.
 */
export async function removeErased(target: GraphStore, actors: ActorProgress[]): Promise<number> {
  const gone = actors.filter(isGone);
  if (gone.length === 0) return 0;
  const addresses = gone.map(({ address }) => address);
  for (;;) {
    const { rows } = await target.query(
      `SELECT DISTINCT ?entry { ${valuesOf(addresses)} GRAPH ?entry { ?entry <${vt('actor').value}> ?actor } } LIMIT ${ROWS_PER_ANSWER}`,
      { maxQuads: Infinity },
    );
    await replaceGraphs(
      target,
      rows.map(({ entry }) => entry!.value),
      [],
    );
    if (rows.length < ROWS_PER_ANSWER) break;
  }
  await replaceGraphs(target, addresses, []);
  await target.removeQuads(gone.flatMap(({ address, marks }) => quadsOf(address, marks)));
  for (const actor of gone) actor.marks = noMarks();
  return gone.length;
}

function isGone({ address, marks, isErased, generation, position }: ActorProgress): boolean {
  if (quadsOf(address, marks).length === 0) return false;
  return isErased || marks.generation !== generation || marks.positions.some((reached) => reached > position);
}
