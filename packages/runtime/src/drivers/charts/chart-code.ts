import { typedCode } from '../../actor/state/chart-version.js';
import { OnFirstUse } from '../../actor/state/on-first-use.js';
import { invoking } from '../../actor/turn/invoking.js';

// Compiling a chart and replaying an entry cannot wait, so the code for charts that are typed or that invoke is loaded
// before a node holds the first such chart. It comes as one: a typed chart's engine starts children that no `<invoke>`
// declares, and the content of an `<invoke>` may turn out to be typed. Charts are looked at as JSON text, since
// parsing and checking every stored one would slow a node's start.

export const deploys = new OnFirstUse(() => import('./deploy.js'));

export function isTyped(json: string): boolean {
  return json.includes('"datamodel":"functions"');
}

/** Whether a chart needs `loadChartCode` to be called. */
export function lacksCode(json: string): boolean {
  if (typedCode.ifLoaded && invoking.ifLoaded && deploys.ifLoaded) return false;
  return isTyped(json) || json.includes('"invokes":[{');
}

export async function loadChartCode(): Promise<void> {
  await Promise.all([typedCode.load(), invoking.load(), deploys.load()]);
}
