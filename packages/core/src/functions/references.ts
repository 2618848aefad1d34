import type { Chart } from '../chart/model.js';

const REFERENCE = /^(?:until )?((?:guard|action|value|job|inline|data)(?: .*)?)$/s;
const HOLDS_CODE = /^(?:cond|source|expr|\w+Expr)$/;

/** The type of an `<invoke>` that runs a job of the chart's setup is this, followed by the job's name. */
export const JOB_TYPE = 'vt:job:';

/** Replaces, in place, each reference to a function in a typed chart and in the typed charts that it invokes. */
export function mapReferences(chart: Chart, replace: (reference: string) => string): void {
  const visit = (part: Record<string, unknown>): void => {
    if ('datamodel' in part && part.datamodel !== 'functions') return;
    for (const [key, value] of Object.entries(part)) {
      if (typeof value === 'object' && value !== null) visit(value as Record<string, unknown>);
      if (typeof value !== 'string') continue;
      const reference = HOLDS_CODE.test(key) ? REFERENCE.exec(value)?.[1] : undefined;
      if (reference !== undefined) part[key] = value.slice(0, -reference.length) + replace(reference);
      else if (key === 'type' && value.startsWith(JOB_TYPE))
        part[key] = JOB_TYPE + replace(`job ${value.slice(JOB_TYPE.length)}`).slice('job '.length);
    }
  };
  visit(chart as unknown as Record<string, unknown>);
}

/** The functions and jobs that a chart refers to. A chart that is not typed has none. */
export function referencesOf(chart: Chart): string[] {
  const found = new Set<string>();
  if (chart.datamodel === 'functions') {
    mapReferences(structuredClone(chart), (reference) => {
      found.add(reference);
      return reference;
    });
  }
  return [...found];
}
