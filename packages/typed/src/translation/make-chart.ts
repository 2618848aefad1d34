import { ALL_FIELDS, type Chart, attachedCode, invalidArgument, statesOf } from '@vertep/core';
import { defineChart } from '@vertep/yaml';
import type { SetupConfig } from './config.js';
import { Gathering } from './gathering.js';
import { isPart, refuseKeys, withKeys } from './parts.js';
import { StateTranslator } from './states.js';

/**
 * The chart of a typed definition, with its functions attached. It calls none of them.
 * @throws ChartError for a mistake in the definition.
 */
export function makeChart(config: SetupConfig, definition: unknown): Chart {
  if (!isPart(definition))
    throw invalidArgument('`chart` takes a definition, such as { states: { idle: {} } }.');
  refuseKeys(definition, '', {
    data: 'put it in `data` of setup',
    script: 'put functions in setup',
    datamodel: 'remove it',
    binding: 'remove it',
  });
  const code = new Gathering(config);
  const translator = new StateTranslator(code, definition.states, (child) => makeChart(config, child));
  const translated = withKeys(definition, '', {
    initial: (initial, at) => translator.initial(initial, '', at),
    states: (states) => translator.states(states, ''),
  });
  const chart: Chart = defineChart(translated as never);
  chart.datamodel = 'functions';
  chart.data = [{ id: ALL_FIELDS, expr: 'data' }];
  for (const invoke of Array.from(statesOf(chart)).flatMap(({ invokes }) => invokes)) {
    const child = code.childAt(invoke.src);
    if (!child) continue;
    delete invoke.src;
    invoke.chart = child;
  }
  attachedCode.set(chart, code);
  return chart;
}
