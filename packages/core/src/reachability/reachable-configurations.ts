import { internalsOf, type Machine } from '../compile/machine.js';
import { type Plan, planMicrostep, planStart } from '../configuration/plan.js';
import { type CompiledTransition, isAtomic, type State } from '../configuration/state.js';
import { LimitError } from '../errors.js';

type States = readonly State[];
/** The values that each history state has been seen to record, by key. */
type Recorded = Map<State, Map<string, States>>;

/**
 * The atomic states of every configuration that a session may pass through, whatever its guards say. A history
 * state is taken to hold any value that it can ever record, so the list may have too many, never too few.
 * Throws a `LimitError` if there are more than `limit`.
 */
export function reachableConfigurations(machine: Machine, limit: number): string[][] {
  const found = new Map<string, States>();
  const recorded: Recorded = new Map();
  const throughHistory: [States, CompiledTransition][] = [];
  const unexplored: States[] = [];
  let historyGrew = false;

  const note = ({ states, records }: Plan): void => {
    for (const { history, states: value } of records) {
      const values = recorded.get(history) ?? new Map<string, States>();
      historyGrew ||= !values.has(keyOf(value));
      recorded.set(history, values.set(keyOf(value), value));
    }
    const key = keyOf(states);
    if (found.has(key)) return;
    if (found.size >= limit) {
      throw new LimitError('configurations', `the chart can reach more than ${limit} configurations`);
    }
    found.set(key, states);
    unexplored.push(states);
  };

  note(planStart(internalsOf(machine).root));
  while (unexplored.length > 0 || historyGrew) {
    const active = unexplored.pop();
    if (!active) {
      historyGrew = false;
      for (const [from, transition] of throughHistory) eachPlan(from, transition, recorded, note);
      continue;
    }
    // With guards ignored, transitions that fire together reach nothing that they do not reach one by one.
    for (const transition of active.flatMap((state) => state.transitions)) {
      if (eachPlan(active, transition, recorded, note)) throughHistory.push([active, transition]);
    }
  }
  return [...found.values()].map((states) => states.filter(isAtomic).map((state) => state.id));
}

/** Plans a transition once for each combination of the history values it reads. Says whether it read any. */
function eachPlan(
  active: States,
  transition: CompiledTransition,
  recorded: Recorded,
  note: (plan: Plan) => void,
): boolean {
  const pending = [new Map<State, States | undefined>()];
  let usedHistory = false;
  for (let assumed = pending.pop(); assumed; assumed = pending.pop()) {
    const values = assumed;
    const plan = planMicrostep(active, [transition], (history) => {
      usedHistory = true;
      if (!values.has(history)) {
        for (const value of recorded.get(history)?.values() ?? []) {
          pending.push(new Map(values).set(history, value));
        }
        values.set(history, undefined);
      }
      return values.get(history);
    });
    note(plan);
  }
  return usedHistory;
}

function keyOf(states: States): string {
  return states.map((state) => state.index).join();
}
