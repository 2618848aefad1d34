import { type Chart, VertepError, attachedCode } from '@vertep/core';
import type { Entry } from '@vertep/store';
import { type Imagined, imagineEntry } from '../../actor/turn/imagine.js';
import { RolledBackError } from '../../common/errors.js';
import { copyOnto } from '../../actor/migration/migrate-data.js';
import { restoreActor } from '../../actor/state/saved.js';
import { type ActorState, newActor } from '../../actor/state/state.js';
import { showState } from '../../actor/state/state-change.js';
import { type ChartSource, type ChartVersion, versionOfText } from '../../actor/state/chart-version.js';
import { lacksCode, loadChartCode } from '../../drivers/charts/chart-code.js';
import { requireValid } from '../../drivers/charts/check-type.js';
import { VariableComparison } from './compare-variables.js';
import { type VerifyOptions, type VerifyReport, checkJournals } from './verify.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'directory' | 'journals' | 'registry' | 'scheduler' | 'settings' | 'storage'>;

/** `Node.whatIf`. */
export async function whatIf(drivers: Ports, chart: Chart, options: VerifyOptions): Promise<VerifyReport> {
  requireValid('whatIf', chart, drivers.settings.limits);
  const json = JSON.stringify(chart);
  if (lacksCode(json)) await loadChartCode();
  const candidate = versionOfText(json);
  const charts: ChartSource = {
    version: (iri) => (iri === candidate.iri ? candidate : drivers.registry.version(iri)),
    errorsOption: (actor) => drivers.registry.errorsOption(actor),
    functionsFor: () => attachedCode.get(chart)?.functions,
    // Reading the file would store its chart.
    pick: (_actor, _parent, src) => {
      throw new VertepError('diverged', `It would invoke ${src}, which the actor did not.`);
    },
  };
  return checkJournals(drivers, 'whatIf', options, (actual) => {
    const imagined = newActor(actual.address, candidate);
    let isBehind = actual.position > 0;
    const variables = new VariableComparison();
    return function* (entry) {
      // A compacted journal begins with a state.
      if (isBehind) takeOver(imagined, actual, candidate, charts);
      isBehind = false;
      const { refusal } = yield* variables.observeSteps(drivers.journals.replay(actual, entry));
      if (['migration', 'fork', 'rewind', 'repair'].includes(entry.kind)) {
        takeOver(imagined, actual, candidate, charts);
        return undefined;
      }
      let would: Imagined;
      try {
        would = variables.observe(() => imagineEntry(imagined, charts, entry));
      } catch (error) {
        if (!(error instanceof RolledBackError)) throw error;
        return `${error.messageId === undefined ? 'Its start' : entry.input!.name} would be rolled back: ${error.reason}`;
      }
      if (refusal === 'error' && would.refusal !== 'error')
        return `${entry.input!.name} would not be rolled back.`;
      const found = difference(entry, would.entry, actual, imagined, variables);
      if (found !== undefined || would.refusal === refusal) return found;
      return would.refusal
        ? `${entry.input!.name} would be a dead letter (${would.refusal}).`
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
  restoreActor(imagined, copyOnto(actual, candidate), charts);
  Object.assign(imagined, {
    position: actual.position,
    time: actual.time,
    surroundings: actual.surroundings,
    rules: actual.rules,
  });
  showState(imagined, true);
}

function difference(
  was: Entry,
  would: Entry,
  actual: ActorState,
  imagined: ActorState,
  variables: VariableComparison,
): string | undefined {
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
  const changed = variables.firstDifferent(actual, imagined);
  return (
    changed &&
    `${cause} its variable ${changed.name}${changed.path && ` in ${changed.path}`} would have another value.`
  );
}

/** What an actor has invoked: a job with its input, a chart with its states. */
function invocationsOf({ children }: ActorState): string[] {
  return Array.from(children?.values() ?? [], ({ path, source, data, chart }) =>
    source.kind === 'job'
      ? `${path} of ${source.type} with ${source.content ?? data}`
      : `${path} in ${chart?.session.configuration.join(' ') ?? 'no state'}`,
  );
}
