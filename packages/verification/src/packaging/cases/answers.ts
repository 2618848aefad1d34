// What a release says of the stored cases. The release that wrote them gives the answers that later ones must give.
import type { Node, TiramemsuBackend } from 'vertep';
import type { Release } from './release.js';
import { actorAt, CASES_START_MS, HOUR_MS } from './write-cases.js';

/** A long journal is read at its ends, and around the 256th entry, where tiramemsu keeps a keyframe. */
const isSampled = (position: number): boolean => position <= 24 || position >= 255;

/** Answers as JSON. Each `data` becomes its stored text, which tells apart what JSON would not. */
export function asJson(release: Release, answers: unknown): unknown {
  const replace = (key: string, value: unknown): unknown =>
    key === 'data' || key === 'variables' ? release.encodeValue(value) : value;
  return JSON.parse(JSON.stringify(answers, replace));
}

/** The addresses of all the actors that have entries, sorted. */
export async function addressesIn(node: Node): Promise<string[]> {
  return (await node.find({ limit: 1000 })).map(({ address }) => address).sort();
}

/** What is read from the store without running a chart. */
export async function readStored(node: Node, address: string): Promise<unknown> {
  return {
    found: (await node.find({ limit: 1000 })).find((actor) => actor.address === address),
    journal: (await node.journal(address)).filter(({ position }) => isSampled(position)),
    timers: await node.timers(address),
    unsent: await node.unsent(address),
    deadLetters: await node.deadLetters(address),
  };
}

/** What is rebuilt from snapshots and entries. */
export async function readReplayed(node: Node, address: string): Promise<unknown> {
  const state = await node.state(address);
  const past = [];
  for (let position = 1; position < state.position; position++) {
    if (!isSampled(position)) continue;
    const { configuration, data } = await node.stateAt(address, position);
    past.push({ configuration, data });
  }
  const invocations = (await node.invocations(address)).map(({ chart: _chart, ...rest }) => rest);
  return { state, past, invocations };
}

/** The history that only tiramemsu keeps: some actors as of some transactions and times. */
export async function readViews(storage: TiramemsuBackend): Promise<unknown> {
  const views = [];
  for (const address of ['counter/long', 'counter/odd', 'plan/migrated', 'caller/late'].map(actorAt)) {
    const shard = storage.shardOf(address);
    const last = await shard.lastTransaction();
    const moments = [
      ...[0.1, 0.5, 0.9, 1].map((share) => ({ tx: Math.ceil(last * share) })),
      ...[0, 1, 7].flatMap((hours) => {
        const timeMs = CASES_START_MS + hours * HOUR_MS;
        return [{ timeMs }, { validAtMs: timeMs }];
      }),
    ];
    for (const moment of moments) views.push({ moment, state: await shard.view(moment).state(address) });
  }
  const migrated = actorAt('plan/migrated');
  const statements = await storage.shardOf(migrated).stateHistory(migrated);
  const history = statements.map(({ quad, addedTx, retractedTx, validFromMs, validToMs, support }) => [
    quad.predicate.value,
    quad.object.value,
    addedTx,
    retractedTx,
    validFromMs,
    validToMs,
    support,
  ]);
  return { views, history };
}
