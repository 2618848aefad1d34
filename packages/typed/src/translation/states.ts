import { ALL_FIELDS, type Chart } from '@vertep/core';
import { translateActions } from './actions.js';
import type { Gathering } from './gathering.js';
import { translateValues } from './messages.js';
import { type Part, each, eachValue, isPart, moveKey, refuseKeys, withKeys } from './parts.js';
import { StateIds, statesIn } from './state-ids.js';

/** Turns the states of a typed definition into those of one that `defineChart` reads. */
export class StateTranslator {
  readonly #code: Gathering;
  readonly #ids: StateIds;
  readonly #chartOf: (definition: Part) => Chart;

  /** @param chartOf Makes a chart of a definition that is written inside an invoke. */
  constructor(code: Gathering, states: unknown, chartOf: (definition: Part) => Chart) {
    this.#code = code;
    this.#ids = new StateIds(states);
    this.#chartOf = chartOf;
  }

  states(states: unknown, parentId: string): unknown {
    if (!isPart(states) && !Array.isArray(states)) return states;
    const translated = statesIn(states, parentId).map(
      ({ id, state }) => [id, this.#state(state, id)] as const,
    );
    if (!Array.isArray(states)) return Object.fromEntries(translated);
    return translated.map(([id, state]) => ({ ...(state as Part), id }));
  }

  initial(initial: unknown, id: string, at: string): unknown {
    const targets = (written: unknown): unknown =>
      mapTargets(written, (target) => this.#ids.resolveInitial(target, id));
    if (!isPart(initial)) return targets(initial);
    return withKeys(initial, at, { target: targets, actions: this.#actions });
  }

  readonly #actions = (actions: unknown, at: string): unknown => translateActions(this.#code, actions, at);

  #state(written: unknown, id: string): unknown {
    if (!isPart(written)) return written;
    refuseKeys(written, id, { data: 'put all the data in `data` of setup' });
    const code = this.#code;
    const transitions = (value: unknown, at: string): unknown => this.#transitions(value, id, at);
    const state = withKeys(written, id, {
      initial: (initial, at) => this.initial(initial, id, at),
      default: (target, at) => (isPart(target) ? transitions(target, at) : this.#targets(target, id)),
      entry: this.#actions,
      exit: this.#actions,
      on: (on, at) => eachValue(on, at, transitions),
      always: transitions,
      transitions,
      after: (after, at) =>
        Array.isArray(after)
          ? after.map((timer) => this.#timer(timer, id, at))
          : eachValue(after, at, transitions),
      request: (requests, at) => each(requests, at, (request, where) => this.#request(request, id, where)),
      invoke: (invokes, at) => each(invokes, at, (invoke, where) => this.#invoke(invoke, id, where)),
      doneData: (data, at) =>
        isPart(data) ? translateValues(code, data, at) : { contentExpr: code.refer('value', data, at) },
      states: (states) => this.states(states, id),
    });
    if (state.output !== undefined)
      moveKey(state, id, 'output', 'doneData', {
        contentExpr: code.referOrConstant(state.output, `${id}.output`),
      });
    return state;
  }

  #targets(targets: unknown, id: string): unknown {
    return mapTargets(targets, (target) => this.#ids.resolve(target, id));
  }

  #transitions(transitions: unknown, id: string, at: string): unknown {
    return each(transitions, at, (transition, where) => {
      if (!isPart(transition)) return this.#targets(transition, id);
      return withKeys(transition, where, {
        target: (targets) => this.#targets(targets, id),
        cond: (guard, place) => this.#code.refer('guard', guard, place),
        actions: this.#actions,
      });
    });
  }

  /** A migration knows a timer again by its delay, so an inline one is named for where it leads, not for its place. */
  #timer(timer: unknown, id: string, at: string): unknown {
    if (!isPart(timer)) return timer;
    const isTime = ([key]: [string, unknown]): boolean => ['at', 'delay', 'delayExpr'].includes(key);
    const fields = Object.entries(timer).filter(([, value]) => value !== undefined);
    const where = `${at}(${[timer.event ?? timer.target].flat().filter(isText).join()})`;
    return {
      ...(this.#transitions(Object.fromEntries(fields.filter((field) => !isTime(field))), id, where) as Part),
      ...translateValues(this.#code, Object.fromEntries(fields.filter(isTime)), where),
    };
  }

  #request(request: unknown, id: string, at: string): unknown {
    if (!isPart(request)) return request;
    const target = (written: unknown): unknown => this.#targets(written, id);
    const translated = translateValues(this.#code, request, at, 'data');
    return withKeys(translated, at, { reply: target, onTimeout: target, onError: target });
  }

  #invoke(written: unknown, id: string, at: string): unknown {
    if (!isPart(written)) return written;
    const code = this.#code;
    const transitions = (value: unknown, where: string): unknown => this.#transitions(value, id, where);
    const isJob =
      (written.job ?? written.type ?? written.typeExpr) !== undefined && written.chart === undefined;
    const invoke = withKeys(translateValues(code, written, at, isJob ? 'input' : undefined), at, {
      onDone: transitions,
      onError: transitions,
      finalize: this.#actions,
    });
    if (invoke.job !== undefined) moveKey(invoke, at, 'job', 'type', code.jobType(invoke.job, `${at}.job`));
    // Without content, a job would get an empty object of params.
    if (written.job !== undefined && (invoke.content ?? invoke.params) === undefined)
      invoke.contentExpr ??= code.referOrConstant(undefined, at);
    if (invoke.input !== undefined)
      moveKey(invoke, at, 'input', 'params', {
        [ALL_FIELDS]: code.referOrConstant(invoke.input, `${at}.input`),
      });
    if (isPart(invoke.chart)) {
      const chart = isFinished(invoke.chart) ? invoke.chart : this.#chartOf(invoke.chart);
      moveKey(invoke, at, 'chart', 'src', code.adopt(chart, [chart.name, invoke.id].find(isText) ?? id));
    }
    return invoke;
  }
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function isFinished(chart: Part): chart is Part & Chart {
  return Array.isArray(chart.scripts);
}

function mapTargets(targets: unknown, resolve: (target: string) => string): unknown {
  if (Array.isArray(targets)) return targets.map((target) => mapTargets(target, resolve));
  return typeof targets === 'string' ? targets.replace(/\S+/g, resolve) : targets;
}
