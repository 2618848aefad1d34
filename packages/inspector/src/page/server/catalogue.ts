import type { Chart } from '@vertep/core';
import { type Read, useRead } from './reads.js';

/** An item of `/v1/types`. */
export interface TypeCounts {
  type: string;
  version: string;
  actors: number;
  states: { id: string; actors: number }[];
  statuses: Record<string, number>;
}

/** The types in the store, with their counts. */
export function useTypes(): Read<TypeCounts[]> {
  return useRead('types', {}, { everyMs: 5000 });
}

/** The chart of a version. */
export function useChart(version: string | undefined): Read<Chart> {
  return useRead('chart', { version }, { isFixed: true, enabled: version !== undefined });
}
