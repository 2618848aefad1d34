import { type Chart, type Machine, compileWith, functionsDatamodel } from '@vertep/core';
import { ecmascript } from './ecmascript.js';

/** Turns a chart into a machine for `start` and `step`. All the chart's sessions share it. */
export function compile(chart: Chart): Machine {
  return compileWith(chart, chart?.datamodel === 'functions' ? functionsDatamodel : ecmascript);
}
