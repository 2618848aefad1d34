import { isDeepStrictEqual } from 'node:util';
import { VertepError } from '@vertep/core';
import type { VerifyReport } from '@vertep/runtime';
import type { DueTask, Storage } from '@vertep/store';
import type { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { actorPages, letterHolders } from '../stores/narrow.js';
import { TASK_KINDS, copyActor } from './copy-actor.js';

const ACTORS_AT_ONCE = 16;
const TASK_PAGE = 500;

/**
 * Copies every chart version and actor into an empty store, then compares the two.
 * @returns Where they differ, as they will if something wrote to the source meanwhile.
 */
export async function copyStore(
  source: TiramemsuBackend,
  target: Storage,
  onProgress: (verb: string, actors: number) => void,
): Promise<VerifyReport['divergences']> {
  if ((await target.versions()).length > 0) {
    throw new VertepError(
      'target-not-empty',
      'The target already holds charts. Drop its schema, or name another with --schema.',
    );
  }
  for (const version of await source.versions()) await target.putVersion(version);

  const forEachActor = async (verb: string, job: (actor: string) => Promise<void>): Promise<void> => {
    let done = 0;
    const actors = allActors(source);
    const worker = async (): Promise<void> => {
      for await (const actor of actors) await job(actor).then(() => onProgress(verb, ++done));
    };
    await Promise.all(Array.from({ length: ACTORS_AT_ONCE }, worker));
  };
  await forEachActor('Copied', (actor) => copyActor(source, target, actor));
  const differences: VerifyReport['divergences'] = [];
  await forEachActor('Compared', async (address) => {
    const [was, is] = await Promise.all([outlineOf(source, address), outlineOf(target, address)]);
    const part = Object.keys(was).find((name) => !isDeepStrictEqual(was[name], is[name]));
    if (part !== undefined) {
      differences.push({
        address,
        position: await source.head(address),
        message: `The copy differs from the source in its ${part}.`,
      });
    }
  });
  return differences;
}

/** Those with entries, then those that have only mail or dead letters. */
async function* allActors(source: TiramemsuBackend): AsyncGenerator<string> {
  for await (const page of actorPages(source)) for (const { address } of page) yield address;
  const seen = new Set<string>();
  for (const holders of [letterHolders(source), mailHolders(source)]) {
    for await (const actor of holders) {
      if (seen.has(actor) || (await source.head(actor)) > 0) continue;
      seen.add(actor);
      yield actor;
    }
  }
}

async function* mailHolders(source: Storage): AsyncGenerator<string> {
  for (let after: DueTask | undefined; ;) {
    const page = await source.due({
      kind: 'mail',
      untilMs: Number.MAX_SAFE_INTEGER,
      after,
      limit: TASK_PAGE,
    });
    for (const { actor } of page) yield actor;
    if (page.length < TASK_PAGE) return;
    after = page.at(-1);
  }
}

/** What replay of the copy would not check. JSON drops the fields that only one backend spells out as undefined. */
async function outlineOf(storage: Storage, actor: string): Promise<Record<string, unknown>> {
  const length = await storage.head(actor);
  const outline = {
    length,
    'last entry': length > 0 ? await storage.read(actor, length, 1) : [],
    'timers, outbox or mailbox': await Promise.all(TASK_KINDS.map((kind) => storage.tasks(actor, kind))),
    'dead letters': await storage.deadLetters(actor),
  };
  return JSON.parse(JSON.stringify(outline)) as Record<string, unknown>;
}
