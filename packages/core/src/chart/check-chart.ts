import { invalidArgument, kindOf } from '../arguments.js';
import type { Chart } from './model.js';

/** Refuses what is plainly no chart, such as its text or a reader's whole result. `validate` looks inside. */
export function checkIsChart(call: string, chart: Chart): void {
  if (Array.isArray(chart?.states)) return;
  throw invalidArgument(
    `${call} takes a chart, not ${kindOf(chart)}. Pass what defineChart gives, or the \`chart\` of a reader's \`{ chart, warnings }\`.`,
  );
}
