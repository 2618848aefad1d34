import { type Chart, ValueError, VertepError, decodeValue, encodeValue } from '@vertep/core';
import type { Entry } from '@vertep/store';
import { replayEntries } from '../activation/replay.js';
import { applyEntry } from '../actor/apply.js';
import { detailOf } from '../actor/detail.js';
import { type ChartSource, Draft } from '../actor/draft.js';
import { parseSaved, restoreActor, saveActor } from '../actor/saved.js';
import { type ActorState, chartAt, chartsOf, newActor } from '../actor/state.js';
import { showState } from '../actor/state-change.js';
import type { Parts } from '../parts.js';
import { type ChartVersion, versionOfText } from '../versions/chart-version.js';
import { requireValid } from '../versions/check-type.js';
import { sameValue } from './same-value.js';
import { type VerifyOptions, type VerifyReport, checkJournals } from './verify.js';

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
