import { type Chart, NEWEST_RULES, type Scope } from '@vertep/core';
import { ecmascript } from '@vertep/ecmascript';

export const NOW = Date.UTC(2024, 1, 29, 23, 30);

/** A scope, as the step would make one. */
export function scopeOf(data: Record<string, unknown>, overrides: Partial<Scope> = {}): Scope {
  return {
    data,
    event: {
      name: 'go',
      type: 'external',
      data: { n: 1 },
      sendid: undefined,
      origin: undefined,
      origintype: undefined,
      invokeid: undefined,
      correlationid: undefined,
      raw: undefined,
    },
    sessionId: 'urn:session',
    name: 'chart',
    ioProcessors: () => ({ scxml: { location: 'here' } }),
    isIn: (id) => id === 'active',
    rules: NEWEST_RULES,
    recording: undefined,
    writes: undefined,
    time: NOW,
    seed: 'urn:session/entry/1',
    random: undefined,
    budget: 100_000,
    ...overrides,
  };
}

/** A chart with these top-level scripts. */
export function chartOf(...scripts: string[]): Chart {
  return {
    datamodel: 'ecmascript',
    binding: 'early',
    initial: [],
    data: [],
    scripts: scripts.map((source) => ({ kind: 'script', source })),
    states: [],
  };
}

/** The code of a chart with these top-level scripts. */
export function codeOf(...scripts: string[]) {
  return ecmascript.forChart(chartOf(...scripts));
}

/** A started session of a chart with these top-level scripts. */
export function sessionOf(...scripts: string[]) {
  const code = codeOf(...scripts);
  const scope = scopeOf(code.restoreData({}));
  code.initialize(scope);
  return {
    code,
    scope,
    evaluate: (source: string) => code.expression(source)(scope),
    run: (source: string) => code.script(source)(scope),
    assign: (source: string, value: unknown) => code.location(source)(scope, value),
  };
}
