export { defineChart, type TypedChart } from './define/define-chart.js';
export type {
  ActionDefinition,
  ChartDefinition,
  StateDefinition,
  TransitionDefinition,
} from './define/definition.js';
export { readYaml } from './read/read-yaml.js';
export { writeYaml } from './write/write-yaml.js';
