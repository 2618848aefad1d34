export * from './load-chart.js';
export * from './readers.js';
