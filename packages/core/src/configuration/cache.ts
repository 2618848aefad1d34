import { type Candidate, findCandidates } from './candidates.js';
import { longestStem, stemOf } from './descriptor.js';
import { legalConfiguration } from './legality.js';
import { type Plan, planMicrostep, planStart, type Recall } from './plan.js';
import { type CompiledTransition, isAtomic, type State } from './state.js';

/** Roughly how many references a machine's cache may hold: a few megabytes. */
const CAPACITY = 500_000;
/** What an object with its maps and arrays is taken to weigh, in references. */
const OVERHEAD = 40;
const NONE: readonly string[] = Object.freeze([]);

/** A set of active states, with what has been worked out about it so far. */
export interface Configuration {
  /** In document order, without the root. */
  readonly states: readonly State[];
  readonly key: string;
  readonly ids: readonly string[];
  readonly atomicIds: readonly string[];
  readonly deferred: readonly string[];
  eventless: readonly Candidate[] | undefined;
  byEvent: Map<string, readonly Candidate[]> | undefined;
  selections: Map<CompiledTransition, Selection> | undefined;
}

/** A list of enabled transitions, as a node of a trie, so that finding its plan allocates nothing. */
export interface Selection {
  readonly earlier: Selection | undefined;
  readonly transition: CompiledTransition;
  selections: Map<CompiledTransition, Selection> | undefined;
  microstep: Microstep | undefined;
}

/** A plan, and the configuration that it leads to. */
export interface Microstep {
  readonly plan: Plan;
  readonly next: Configuration;
}

/**
 * The configurations of one machine, linked by the microsteps between them: an automaton that is built as
 * sessions walk it. A chart can have exponentially many, so a full cache starts again from nothing.
 */
export class ConfigurationCache {
  readonly #statesById: ReadonlyMap<string, State>;
  /** The stems of all the chart's event descriptors, unless some match exactly. */
  readonly #stems: ReadonlySet<string> | undefined;
  readonly #byKey = new Map<string, Configuration>();
  readonly #byAtomicIds = new WeakMap<readonly string[], Configuration>();
  /** The configurations that have something cached on them. */
  readonly #filled = new Set<Configuration>();
  #weight = 0;
  #start: Microstep | undefined;

  constructor(statesById: ReadonlyMap<string, State>) {
    this.#statesById = statesById;
    const transitions = [...statesById.values()].flatMap((state) => state.transitions);
    if (transitions.some(({ exact }) => exact)) return;
    this.#stems = new Set(transitions.flatMap(({ events }) => events.map(stemOf)));
  }

  /** The configuration of these states, which are in document order. */
  intern(states: readonly State[]): Configuration {
    const key = states.map((state) => state.index).join();
    const known = this.#byKey.get(key);
    if (known) return known;
    const configuration = newConfiguration(states, key);
    this.#charge(configuration, 4 * states.length);
    this.#byKey.set(key, configuration);
    this.#byAtomicIds.set(configuration.atomicIds, configuration);
    return configuration;
  }

  /** The microstep that enters the chart. */
  start(root: State): Microstep {
    if (!this.#start) {
      const plan = planStart(root);
      this.#start = { plan, next: this.intern(plan.states) };
    }
    return this.#start;
  }

  /** The configuration behind a session's list of atomic states. */
  of(atomicIds: readonly string[]): Configuration {
    return this.#byAtomicIds.get(atomicIds) ?? this.intern(legalConfiguration(this.#statesById, atomicIds));
  }

  /** The transitions that an event, or with no name the lack of one, may enable. */
  candidates(from: Configuration, name: string | undefined): readonly Candidate[] {
    const known = name === undefined ? from.eventless : from.byEvent?.get(name);
    if (known) return known;
    // Names that the chart cannot tell apart share one search, or a done event for each of many regions
    // would cost a pass over all of them.
    const stem = name && this.#stems ? longestStem(this.#stems, name) : name;
    const { candidates, size } =
      stem === name
        ? findCandidates(from.states, name)
        : { candidates: this.candidates(from, stem), size: 0 };
    this.#charge(from, 4 * size + (name?.length ?? 0));
    if (name === undefined) from.eventless = candidates;
    else (from.byEvent ??= new Map()).set(name, candidates);
    return candidates;
  }

  /** The selection that has one more transition than `earlier`. */
  extend(from: Configuration, earlier: Selection | undefined, transition: CompiledTransition): Selection {
    const holder = earlier ?? from;
    const known = holder.selections?.get(transition);
    if (known) return known;
    const selection: Selection = { earlier, transition, selections: undefined, microstep: undefined };
    this.#charge(from, 0);
    (holder.selections ??= new Map()).set(transition, selection);
    return selection;
  }

  /** Plans the microstep of a selection, and keeps it unless it depends on one session's history. */
  plan(from: Configuration, selection: Selection, recall: Recall): Microstep {
    const enabled: CompiledTransition[] = [];
    for (let at: Selection | undefined = selection; at; at = at.earlier) enabled.push(at.transition);
    let usedHistory = false;
    const plan = planMicrostep(from.states, enabled.reverse(), (history) => {
      usedHistory = true;
      return recall(history);
    });
    const microstep = { plan, next: plan.exits.length === 0 ? from : this.intern(plan.states) };
    if (!usedHistory) {
      this.#charge(from, plan.states.length + plan.exits.length + 6 * plan.entries.length);
      selection.microstep = microstep;
    }
    return microstep;
  }

  #charge(holder: Configuration, weight: number): void {
    this.#weight += weight + OVERHEAD;
    if (this.#weight > CAPACITY) {
      // Sessions keep their configurations; without these links, they keep no others alive.
      for (const filled of this.#filled) filled.eventless = filled.byEvent = filled.selections = undefined;
      this.#filled.clear();
      this.#byKey.clear();
      this.#weight = weight;
    }
    this.#filled.add(holder);
  }
}

function newConfiguration(states: readonly State[], key: string): Configuration {
  const deferred = [...new Set(states.flatMap((state) => state.defer))];
  return {
    states,
    key,
    ids: Object.freeze(states.map((state) => state.id)),
    atomicIds: Object.freeze(states.filter(isAtomic).map((state) => state.id)),
    deferred: deferred.length === 0 ? NONE : Object.freeze(deferred),
    eventless: undefined,
    byEvent: undefined,
    selections: undefined,
  };
}
