import { VertepError, checkOptions, messageOf } from '@vertep/core';
import { type Entry, StorageError } from '@vertep/store';
import { pages, replayEntries } from '../activation/replay.js';
import { restoreSnapshot, snapshotOf } from '../activation/snapshots.js';
import { parseSaved, saveActor } from '../actor/saved.js';
import { newActor } from '../actor/state.js';
import type { Parts } from '../parts.js';
import { actorPages } from '../versions/migrate-all.js';
import { sameValue } from './same-value.js';

/** Which actors to replay. With neither `address` nor `type`, all of them. */
export interface VerifyOptions {
  address?: string | undefined;
  type?: string | undefined;
  onProgress?: ((report: VerifyReport) => void) | undefined;
}

/** What replay found. */
export interface VerifyReport {
  actors: number;
  entries: number;
  /** For each actor that has one, the first entry at which it goes wrong, or would have gone differently. */
  divergences: { address: string; position: number; message: string }[];
}

/** Checks one entry, and gives what is wrong with it. */
type Check = (entry: Entry) => Promise<string | undefined>;

/** `Node.verify`. */
export function verify(parts: Parts, options: VerifyOptions): Promise<VerifyReport> {
  return checkJournals(parts, 'verify', options, async (address, head) => {
    const state = newActor(address, parts.registry.placeholder);
    const newest = await parts.storage.snapshot(address, head);
    const older = newest && (await parts.storage.snapshot(address, newest.position - 1));
    return async (entry) => {
      await replayEntries(parts, state, [entry]);
      const snapshot = [newest, older].find((each) => each?.position === entry.position);
      if (!snapshot || snapshot.body === snapshotOf(state).body) return undefined;
      const restored = await restoreSnapshot(parts, address, snapshot).catch((error: unknown) => {
        if (error instanceof StorageError) throw error;
        return messageOf(error);
      });
      if (typeof restored === 'string') return `The snapshot is damaged: ${restored}`;
      return sameValue(parseSaved(saveActor(restored)), parseSaved(saveActor(state)))
        ? undefined
        : 'The snapshot differs from replay.';
    };
  });
}

/** Puts each entry of the chosen actors through a check, until one fails. */
export async function checkJournals(
  parts: Parts,
  call: string,
  options: VerifyOptions,
  checkerFor: (address: string, head: number) => Check | Promise<Check>,
): Promise<VerifyReport> {
  checkOptions(call, options, ['address', 'type', 'onProgress']);
  const { address, type, onProgress } = options;
  // A misspelt type has no actors, which would read as a clean report.
  if (type !== undefined) await parts.registry.requireType(type);
  const report: VerifyReport = { actors: 0, entries: 0, divergences: [] };
  const checkActor = async (actor: string, head: number): Promise<void> => {
    let position = 1;
    let message: string | undefined;
    try {
      const check = await checkerFor(actor, head);
      pages: for await (const page of pages(parts, actor, 1, head)) {
        for (const entry of page) {
          if ((message = await check(entry)) !== undefined) break pages;
          position++;
        }
      }
    } catch (error) {
      if (error instanceof StorageError) throw error;
      message = error instanceof VertepError ? error.message : `The turn fails: ${messageOf(error)}`;
    }
    report.actors++;
    report.entries += position - 1;
    if (message !== undefined) report.divergences.push({ address: actor, position, message });
    onProgress?.(report);
  };
  if (address !== undefined) {
    const { actor } = await parts.directory.require(address);
    await checkActor(actor, await parts.storage.head(actor));
  } else {
    for await (const page of actorPages(parts, { type }))
      for (const actor of page) await checkActor(actor.address, actor.position);
  }
  return report;
}
