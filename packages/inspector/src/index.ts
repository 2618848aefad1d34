export { inspectorAssets } from './assets.js';
export { chartToMermaid } from './diagram/mermaid.js';
export { chartToSvg } from './diagram/svg.js';
