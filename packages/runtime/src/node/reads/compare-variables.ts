import { LimitError, ValueError, decodeValue, encodeValue, observeChanges } from '@vertep/core';
import { sameValue } from '../../actor/state/same-value.js';
import { type ActorState, chartAt, chartsOf } from '../../actor/state/state.js';
import type { Steps } from '../../drivers/scheduler.js';
import { TwinData } from './twin-data.js';

/** A variable that both runs have, and the chart that it belongs to. */
interface Variable {
  name: string;
  path: string;
  values: [actual: unknown, imagined: unknown];
}

/** Compares the variables of two runs of an actor after each turn. Every turn of both must be taken through it. */
export class VariableComparison {
  /** Gone once a turn has run under rules whose code tells of no changes. Its functions may outlive those rules. */
  #twins: TwinData | undefined = new TwinData();

  observe<Result>(turn: () => Result): Result {
    return this.#twins ? observeChanges(this.#twins.hear, turn) : turn();
  }

  *observeSteps<Result>(steps: Steps<Result>): Steps<Result> {
    for (;;) {
      const step = this.observe(() => steps.next());
      if (step.done) return step.value;
      yield step.value;
    }
  }

  /** The first variable that differs. All the data is read only if what the turns changed gives cause for doubt. */
  firstDifferent(actual: ActorState, imagined: ActorState): Variable | undefined {
    const variables = Array.from(chartsOf(actual)).flatMap(({ path, session }) => {
      const { data } = chartAt(imagined, path)!.session;
      return Object.keys(session.data)
        .filter((name) => Object.hasOwn(data, name))
        .map((name): Variable => ({ name, path, values: [session.data[name], data[name]] }));
    });
    if (!actual.rules.deepDigest) this.#twins = undefined;
    if (this.#twins?.areSame(variables.map(({ values }) => values))) return undefined;
    this.#twins &&= new TwinData();
    return variables.find(({ values }) => differs(...values));
  }
}

/** What the codec refuses, such as a function, cannot be compared. */
function differs(a: unknown, b: unknown): boolean {
  try {
    if (Object.is(a, b)) return false;
    const [first, second] = [encodeValue(a), encodeValue(b)];
    return first !== second && !sameValue(decodeValue(first), decodeValue(second));
  } catch (error) {
    if (error instanceof ValueError) return false;
    // Nesting that is too deep for the codec is no trouble to `sameValue`.
    if (error instanceof LimitError) return !sameValue(a, b);
    throw error;
  }
}
