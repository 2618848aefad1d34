import { VertepError, checkOptions, messageOf, option } from '@vertep/core';
import { CompactedError, type Entry, ErasedError, StorageError } from '@vertep/store';
import { type ActorState, newActor } from '../../actor/state/state.js';
import { actorPages } from './actor-pages.js';
import { sameActor } from '../../actor/state/same-value.js';
import type { Drivers } from '../wiring/wire.js';
import type { Steps } from '../../drivers/scheduler.js';
import { ReplayDivergenceError } from '../../common/errors.js';

type Ports = Pick<Drivers, 'directory' | 'journals' | 'registry' | 'scheduler' | 'storage'>;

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
type Check = (entry: Entry) => Steps<string | undefined>;

/** `Node.verify`. */
export function verify(drivers: Ports, options: VerifyOptions): Promise<VerifyReport> {
  return checkJournals(drivers, 'verify', options, async (state, head) => {
    const { address } = state;
    const newest = await drivers.storage.snapshot(address, head);
    const older = newest && (await drivers.storage.snapshot(address, newest.position - 1));
    return function* (entry) {
      yield* drivers.journals.replay(state, entry);
      const snapshot = [newest, older].find((each) => each?.position === entry.position);
      if (!snapshot) return undefined;
      try {
        return sameActor(yield* drivers.journals.restore(address, snapshot), state)
          ? undefined
          : 'The snapshot differs from replay.';
      } catch (error) {
        return `The snapshot is damaged: ${messageOf(error)}`;
      }
    };
  });
}

/** Puts each entry of the chosen actors through a check, until one fails. */
export async function checkJournals(
  drivers: Ports,
  call: string,
  options: VerifyOptions,
  checkerFor: (start: ActorState, head: number) => Check | Promise<Check>,
): Promise<VerifyReport> {
  checkOptions(call, options, { address: option.text, type: option.text, onProgress: option.callback });
  const { address, type, onProgress } = options;
  // A misspelt type has no actors, which would read as a clean report.
  if (type !== undefined) await drivers.registry.requireType(type);
  const report: VerifyReport = { actors: 0, entries: 0, divergences: [] };
  const checkFromStart = async (actor: string): Promise<void> => {
    const { first: recorded, head, erased } = await drivers.storage.deletion.extent(actor);
    if (erased) throw new ErasedError();
    const start = await startOf(drivers, actor, recorded);
    if (typeof start === 'string') {
      report.actors++;
      return void report.divergences.push({ address: actor, position: recorded, message: start });
    }
    const first = start.position + 1;
    let position = first;
    let message: string | undefined;
    const check = await checkerFor(start, head);
    const checkPage = function* (page: Entry[]): Steps<void> {
      for (const entry of page) {
        if ((message = yield* check(entry)) !== undefined) return;
        position++;
      }
    };
    for (;;) {
      let isExcusable = call === 'verify';
      try {
        for await (const page of drivers.journals.pages(actor, position, head)) {
          await drivers.scheduler.run('reads', checkPage(page));
          if (message !== undefined) break;
        }
      } catch (error) {
        if (error instanceof StorageError || isDeleted(error)) throw error;
        isExcusable = error instanceof ReplayDivergenceError;
        message = error instanceof VertepError ? error.message : `The turn fails: ${messageOf(error)}`;
      }
      // What a later entry has repaired is no longer a fault.
      const [repair] =
        message !== undefined && isExcusable ? await drivers.journals.repairsAfter(actor, position) : [];
      if (repair === undefined || repair > head) break;
      position = repair;
    }
    report.actors++;
    report.entries += position - first;
    if (message !== undefined) report.divergences.push({ address: actor, position, message });
  };
  const checkActor = async (actor: string): Promise<void> => {
    try {
      await checkFromStart(actor);
      onProgress?.(report);
    } catch (error) {
      if (error instanceof CompactedError) return checkActor(actor);
      if (!(error instanceof ErasedError) || address !== undefined) throw error;
    }
  };
  if (address !== undefined) {
    const { actor } = await drivers.directory.require(address);
    await checkActor(actor);
  } else {
    for await (const page of actorPages(drivers, { type }))
      for (const actor of page) await checkActor(actor.address);
  }
  return report;
}

/** The state to replay a journal from, or what is wrong with it. */
async function startOf(
  { journals, registry }: Ports,
  actor: string,
  first: number,
): Promise<ActorState | string> {
  try {
    return first === 1 ? newActor(actor, registry.placeholder) : await journals.stateAtStart(actor);
  } catch (error) {
    if (error instanceof StorageError) throw error;
    return `The snapshot at the start of the journal is damaged: ${messageOf(error)}`;
  }
}

function isDeleted(error: unknown): boolean {
  return error instanceof CompactedError || error instanceof ErasedError;
}
