import type { Quad } from '@rdfjs/types';
import { namedNode, RDF_TYPE, vt, matchesPattern, type QuadPattern, type QuadSource } from '@vertep/rdf';
import { readKept } from '../deletion/read-kept.js';
import type { GraphStore } from '../graph/graph-store.js';
import { entryQuads } from '../graph/layout.js';
import type { Storage } from '../storage.js';
import {
  areExactly,
  chartMark,
  generationMark,
  lettersMark,
  pendingMark,
  positionMark,
  projectedVersions,
  stateMark,
  type Marks,
} from './marks.js';

// Each copy writes its data first and its mark after, and can be repeated without harm. So wherever a run
// stops, the marks understate what is there, and the next run makes up the rest.

/** A journal store that can also list its graphs, as every backend can. */
export interface ProjectionSource extends Pick<Storage, 'read' | 'versions' | 'feeds' | 'deletion'> {
  readonly quads: QuadSource;
}

/** The two ends of a projection. */
export interface Route {
  source: ProjectionSource;
  target: GraphStore;
}

/** An actor as the source has it, with what the target says of it. */
export interface ActorProgress {
  address: string;
  position: number;
  generation: number;
  isErased: boolean;
  /** The IRIs of its dead letters. */
  deadLetters: readonly string[];
  marks: Marks;
}

/** Matches one quad for each dead letter. */
export const DEAD_LETTERS: QuadPattern = { predicate: RDF_TYPE, object: vt('DeadLetter') };

const ACTOR = vt('actor');
const ENTRIES_PER_WRITE = 200;

/** Exactly the quads that match. */
export async function quadsMatching(source: QuadSource, pattern: QuadPattern): Promise<Quad[]> {
  const pages: Quad[][] = [];
  for await (const page of source.match(pattern))
    pages.push(page.filter((quad) => matchesPattern(quad, pattern)));
  return pages.flat();
}

/** Copies the charts that the target lacks. */
export async function copyCharts({ source, target }: Route): Promise<void> {
  const projected = await projectedVersions(target);
  for (const version of new Set((await source.versions()).map((stored) => stored.version))) {
    if (projected.has(version)) continue;
    await target.insertQuads(await quadsMatching(source.quads, { graph: namedNode(version) }));
    await target.insertQuads([chartMark(version)]);
  }
}

/** Copies the entries that the target lacks, and replaces the graphs of the actors whose state or dead letters differ. */
export async function copyActors(
  route: Route,
  actors: readonly ActorProgress[],
): Promise<{ entries: number; actors: number }> {
  const stale = actors.filter(
    ({ address, position, deadLetters, marks }) =>
      !areExactly(marks.states, stateMark(address, position, deadLetters)) ||
      marks.hasLetters !== deadLetters.length > 0,
  );
  if (stale.length === 0) return { entries: 0, actors: 0 };
  await route.target.insertQuads(
    stale.flatMap(({ address, position, generation, deadLetters }) => [
      // An actor with no entry is in no feed, so only this mark can lead back to it.
      ...(position === 0 || deadLetters.length > 0 ? [lettersMark(address)] : []),
      pendingMark(address),
      ...(generation > 0 ? [generationMark(address, generation)] : []),
    ]),
  );
  const entries = await copyEntries(route, stale);
  await copyStates(route, stale);
  return { entries, actors: stale.length };
}

/** Copies in order for each actor, from the first entry that the source has kept, and tells how many. */
async function copyEntries({ source, target }: Route, actors: readonly ActorProgress[]): Promise<number> {
  let copied = 0;
  let batch = { entries: [] as Quad[][], newMarks: [] as Quad[], oldMarks: [] as Quad[] };
  const write = async (): Promise<void> => {
    if (batch.entries.length > 0) {
      await target.insertQuads(batch.entries.flat());
      await target.insertQuads(batch.newMarks);
    }
    if (batch.oldMarks.length > 0) await target.removeQuads(batch.oldMarks);
    copied += batch.entries.length;
    batch = { entries: [], newMarks: [], oldMarks: [] };
  };
  for (const { address, position, marks } of actors) {
    let reached = Math.max(0, ...marks.positions);
    batch.oldMarks.push(
      ...marks.positions.filter((old) => old < reached).map((old) => positionMark(address, old)),
    );
    while (reached < position) {
      const count = Math.min(position - reached, ENTRIES_PER_WRITE - batch.entries.length);
      const entries = await readKept(source, address, reached + 1, count);
      if (entries.length === 0) break;
      if (reached > 0) batch.oldMarks.push(positionMark(address, reached));
      reached = entries.at(-1)!.position;
      batch.entries.push(...entries.map((entry) => ownerFirst(entryQuads(address, entry))));
      batch.newMarks.push(positionMark(address, reached));
      if (batch.entries.length >= ENTRIES_PER_WRITE) await write();
    }
  }
  await write();
  return copied;
}

/** An erasure finds an entry's graph by the quad that names its actor, so a write that is cut short must have that. */
function ownerFirst(quads: Quad[]): Quad[] {
  const index = quads.findIndex(({ predicate }) => predicate.value === ACTOR.value);
  return [...quads.splice(index, 1), ...quads];
}

async function copyStates({ source, target }: Route, actors: readonly ActorProgress[]): Promise<void> {
  const graphs: Quad[][] = [];
  const lettersMarks: Quad[] = [];
  const newMarks: Quad[] = [];
  const oldMarks: Quad[] = [];
  for (const { address, position, generation, marks } of actors) {
    // This may be ahead of `position`. The mark then understates it, which only costs another copy.
    const graph = await quadsMatching(source.quads, { graph: namedNode(address) });
    const letters = graph
      .filter((quad) => matchesPattern(quad, DEAD_LETTERS))
      .map(({ subject }) => subject.value);
    const mark = stateMark(address, position, letters);
    graphs.push(graph);
    if (mark) newMarks.push(mark);
    else if (generation > 0) oldMarks.push(generationMark(address, generation));
    oldMarks.push(...marks.states.filter((old) => !areExactly([old], mark)), pendingMark(address));
    (letters.length > 0 ? lettersMarks : oldMarks).push(lettersMark(address));
  }
  await replaceGraphs(
    target,
    actors.map(({ address }) => address),
    [...lettersMarks, ...graphs.flat()],
  );
  await target.insertQuads(newMarks);
  await target.removeQuads(oldMarks);
}

/** Clears graphs, and then inserts quads. */
export async function replaceGraphs(
  target: GraphStore,
  graphs: readonly string[],
  quads: readonly Quad[],
): Promise<void> {
  if (target.replaceGraphs) return target.replaceGraphs(graphs, quads);
  for (const graph of graphs) await target.clearGraph(graph);
  await target.insertQuads(quads);
}
