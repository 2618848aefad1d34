import type { Processor } from '@vertep/core';
import type { Context } from '../../activation/context.js';
import { DEFAULT_SURROUNDINGS, type Surroundings } from '../../actor/state/state.js';
import { applyEntry } from '../../actor/turn/apply.js';
import type { Registry } from '../../drivers/charts/registry.js';
import type { Directory } from '../../drivers/delivery/directory.js';
import type { Probe } from '../../telemetry/probe.js';
import type { Settings } from './settings.js';

const ENTRIES_PER_WRITE = 256;

interface Sources {
  registry: Registry;
  directory: Directory;
  probe: Probe | undefined;
  newId: () => string;
}

/** What a node's activations share. */
export function contextOf(settings: Settings, { registry, directory, probe, newId }: Sources): Context {
  const { limits, maxAttempts, failureBackoffMs, snapshotInterval, crashAt } = settings;
  const { microsteps, scriptSteps, payloadBytes, payloadNesting, chartNesting } = limits;
  let processors: Processor[] | undefined;
  let surroundings = DEFAULT_SURROUNDINGS;
  return {
    limits,
    maxAttempts,
    failureBackoffMs,
    snapshotInterval,
    entriesPerWrite: crashAt ? 1 : ENTRIES_PER_WRITE,
    charts: registry,
    surroundings(): Surroundings {
      if (processors === directory.processors) return surroundings;
      ({ processors } = directory);
      const next = {
        processors,
        limits: { microsteps, scriptSteps, payloadBytes, payloadNesting, chartNesting },
      };
      return JSON.stringify(next) === JSON.stringify(surroundings) ? surroundings : (surroundings = next);
    },
    destinationOf: (to, type) => directory.destinationOf(to, type),
    workerOf: ({ to, type }) => directory.workerOf(to, type),
    apply: probe?.applyEntry ?? applyEntry,
    newId,
  };
}
