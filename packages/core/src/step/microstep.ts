import type { Microstep, Selection } from '../configuration/cache.js';
import type { Candidate } from '../configuration/candidates.js';
import type { Entry } from '../configuration/entry-set.js';
import { type CompiledTransition, countBefore, isDescendant, type State } from '../configuration/state.js';
import type { Macrostep } from './macrostep.js';
import { closeRequest, groupByState } from './obligations.js';

/** The microstep that an event enables, or with no name the eventless one. */
export function selectMicrostep(run: Macrostep, name: string | undefined): Microstep | undefined {
  const { configuration } = run;
  const { configurations } = run.machine;
  let selection: Selection | undefined;
  run.selecting = true;
  for (const first of configurations.candidates(configuration, name)) {
    const transition = firstEnabled(run, first);
    if (transition) selection = configurations.extend(configuration, selection, transition);
  }
  run.selecting = false;
  return selection && (selection.microstep ?? planAfresh(run, selection));
}

/** Exits states, runs the transitions' content, and enters states. */
export function takeMicrostep(run: Macrostep, { plan, next }: Microstep): void {
  for (const { history, ids } of plan.records) (run.session.history ??= new Map()).set(history.id, ids);
  exitStates(run, plan.exits);

  for (const { source, targets, events, index, content } of plan.transitions) {
    run.input.trace?.({
      source: source.id,
      targets: targets.map(({ id }) => id),
      events: [...events],
      ...(index !== undefined && { index }),
      ...(run.session.invoked && { invoked: true }),
    });
    content?.(run);
  }

  run.configuration = next;
  run.changing = plan.entered;
  for (const entry of plan.entries) enterState(run, entry);
}

/** Exits states, given in document order, from the last to the first. */
export function exitStates(run: Macrostep, states: readonly State[]): void {
  let invocations: Map<string, string[]> | undefined;
  let requests: Map<string, string[]> | undefined;
  run.changing = states;
  for (let at = states.length - 1; at >= 0; at--) {
    const state = states[at]!;
    run.inactiveFrom = state.index + 1;
    state.onExit?.(run);
    if (state.invokes.length > 0) {
      run.toInvoke?.delete(state);
      for (const invokeId of (invocations ??= groupByState(run.session.invocations)).get(state.id) ?? []) {
        run.session.invocations?.delete(invokeId);
        run.emit({ kind: 'cancel-invoke', invokeId });
      }
    }
    if (state.requests.length > 0) {
      for (const id of (requests ??= groupByState(run.session.requests)).get(state.id) ?? []) {
        closeRequest(run, id);
      }
    }
  }
  run.inactiveFrom = 0;
}

function firstEnabled(run: Macrostep, first: Candidate): CompiledTransition | undefined {
  for (let candidate: Candidate | undefined = first; candidate; candidate = candidate.otherwise) {
    const { transition } = candidate;
    if (!transition.guard || transition.guard(run)) return transition;
  }
  return undefined;
}

function planAfresh({ machine, session, configuration }: Macrostep, selection: Selection): Microstep {
  return machine.configurations.plan(configuration, selection, (history) =>
    session.history?.get(history.id)?.map((id) => machine.byId.get(id)!),
  );
}

function enterState(run: Macrostep, { state, defaults }: Entry): void {
  run.inactiveFrom = state.index + 1;
  if (state.invokes.length > 0) (run.toInvoke ??= new Set()).add(state);
  if (state.bindLate && !run.session.bound?.has(state.id)) {
    (run.session.bound ??= new Set()).add(state.id);
    state.bindLate(run);
  }
  state.onEntry?.(run);
  for (const send of state.requests) send(run);
  for (const content of defaults) content(run);
  if (state.kind === 'final') reachFinal(run, state);
}

function reachFinal(run: Macrostep, final: State): void {
  const parent = final.parent!;
  if (!parent.parent) {
    run.session.status = 'done';
    return;
  }
  run.raise(`done.state.${parent.id}`, 'platform', final.doneData?.(run));
  // A state that is yet to be entered belongs to a region that is not complete.
  const next = run.changing[countBefore(run.changing, run.inactiveFrom)];
  for (let above: State | undefined = parent.parent; above?.kind === 'parallel'; above = above.parent) {
    if ((next && isDescendant(next, above)) || !isComplete(run, above)) return;
    run.raise(`done.state.${above.id}`, 'platform');
    if (!run.rules.nestedDone) return;
  }
}

function isComplete(run: Macrostep, state: State): boolean {
  if (state.kind === 'parallel') return state.children.every((region) => isComplete(run, region));
  return state.children.some((child) => child.kind === 'final' && run.isActive(child));
}
