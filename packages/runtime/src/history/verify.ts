import {
  type Chart,
  ValueError,
  VertepError,
  checkOptions,
  decodeValue,
  encodeValue,
  messageOf,
} from '@vertep/core';
import { type Entry, StorageError } from '@vertep/store';
import { pages, replayEntries } from '../activation/replay.js';
import { restoreSnapshot, snapshotOf } from '../activation/snapshots.js';
import { applyEntry } from '../actor/apply.js';
import { detailOf } from '../actor/detail.js';
import { type ChartSource, Draft } from '../actor/draft.js';
import { parseSaved, restoreActor, saveActor } from '../actor/saved.js';
import { type ActorState, chartAt, chartsOf, newActor } from '../actor/state.js';
import { showState } from '../actor/state-change.js';
import type { Parts } from '../parts.js';
import { type ChartVersion, versionOfText } from '../versions/chart-version.js';
import { requireValid } from '../versions/check-type.js';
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

/** `Node.whatIf`. */
export async function whatIf(parts: Parts, chart: Chart, options: VerifyOptions): Promise<VerifyReport> {
  requireValid('whatIf', chart, parts.settings.limits);
  const candidate = versionOfText(JSON.stringify(chart));
  const charts: ChartSource = {
    version: (iri) => (iri === candidate.iri ? candidate : parts.registry.version(iri)),
    // Reading the file would store its chart.
    pick: (_state, _parent, src) => {
      throw new VertepError('diverged', `It would invoke ${src}, which the actor did not.`);
    },
  };
  return checkJournals(parts, 'whatIf', options, (address) => {
    const actual = newActor(address, parts.registry.placeholder);
    const imagined = newActor(address, candidate);
    return async (entry) => {
      const refusal = await replayEntries(parts, actual, [entry]);
      if (entry.kind === 'migration' || entry.kind === 'fork') {
        takeOver(imagined, actual, candidate, charts);
        return undefined;
      }
      const draft = new Draft(imagined, charts, entry.time, detailOf(entry), entry);
      const would = applyEntry(draft, entry.kind, entry.input).entry;
      const found = difference(entry, would, actual, imagined);
      if (found !== undefined || draft.refusal === refusal) return found;
      return draft.refusal
        ? `${entry.input!.name} would be a dead letter (${draft.refusal}).`
        : `${entry.input!.name} would not be a dead letter (${refusal}).`;
    };
  });
}

/** A migration or fork is no input, so the candidate goes on from the state that the entry holds. */
function takeOver(
  imagined: ActorState,
  actual: ActorState,
  candidate: ChartVersion,
  charts: ChartSource,
): void {
  restoreActor(imagined, { ...parseSaved(saveActor(actual)), version: candidate.iri }, charts);
  Object.assign(imagined, {
    position: actual.position,
    time: actual.time,
    surroundings: actual.surroundings,
  });
  showState(imagined, true);
}

function difference(was: Entry, would: Entry, actual: ActorState, imagined: ActorState): string | undefined {
  const [before, after] = [actual.session!, imagined.session!];
  const list = (items: readonly string[]): string => `[${items.join(', ')}]`;
  const cause = was.input ? `On ${was.input.name}` : 'At its start';
  if (list(before.configuration) !== list(after.configuration)) {
    return `${cause} it would be in ${list(after.configuration)}, not ${list(before.configuration)}.`;
  }
  const effects = ({ sends, timers }: Entry): string[] => [
    ...sends.map(
      ({ name, to, payload }) => `${name} to ${to}${payload === undefined ? '' : ` with ${payload}`}`,
    ),
    ...timers.map(({ name, dueAtMs }) => `${name} in ${dueAtMs - was.time} ms`),
  ];
  if (list(effects(was)) !== list(effects(would)))
    return `${cause} it would send ${list(effects(would))}, not ${list(effects(was))}.`;
  if (list(was.cancelled) !== list(would.cancelled))
    return `${cause} it would cancel the timers ${list(would.cancelled)}, not ${list(was.cancelled)}.`;
  if (list(invocationsOf(actual)) !== list(invocationsOf(imagined)))
    return `${cause} it would have the invocations ${list(invocationsOf(imagined))}, not ${list(invocationsOf(actual))}.`;
  for (const { path, session } of chartsOf(actual)) {
    const { data } = chartAt(imagined, path)!.session;
    const changed = Object.keys(session.data).find(
      (name) => Object.hasOwn(data, name) && differs(session.data[name], data[name]),
    );
    if (changed !== undefined)
      return `${cause} its variable ${changed}${path && ` in ${path}`} would have another value.`;
  }
  return undefined;
}

/** What the codec refuses, such as a function, cannot be compared. */
function differs(a: unknown, b: unknown): boolean {
  try {
    if (Object.is(a, b)) return false;
    const [first, second] = [encodeValue(a), encodeValue(b)];
    return first !== second && !sameValue(decodeValue(first), decodeValue(second));
  } catch (error) {
    if (error instanceof ValueError) return false;
    throw error;
  }
}

/** What an actor has invoked: a job with its input, a chart with its states. */
function invocationsOf({ children }: ActorState): string[] {
  return Array.from(children?.values() ?? [], ({ path, source, data, chart }) =>
    source.kind === 'job'
      ? `${path} of ${source.type} with ${source.content ?? data}`
      : `${path} in ${chart?.session.configuration.join(' ') ?? 'no state'}`,
  );
}

async function checkJournals(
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
