import type { Chart } from '../chart/model.js';

/** Loads the chart that an `<invoke srcexpr>` picks, from inside its parent's folder. */
export type ChartLoader = (src: string) => Promise<Chart>;

/** The loader of each chart that came from a file. It is kept apart, so that a chart stays plain data. */
export const chartLoaders: WeakMap<Chart, ChartLoader> = new WeakMap();
