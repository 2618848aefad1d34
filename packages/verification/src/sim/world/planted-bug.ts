import type { Node } from '@vertep/runtime';
import type { MemoryStore, Storage } from '@vertep/store';
import type { SimProcess } from './process.js';

/** Spoils a run on purpose, to show that its checks notice. It works on the ports, so it needs no source text. */
export interface PlantedBug {
  /** The workloads to run in place of the seed's own, if the bug shows only under some. */
  workloads?: string[] | undefined;
  /** May replace methods of the store that all nodes share. The ledger sees each write as it was asked for. */
  store?(store: MemoryStore): void;
  /** May replace methods of one node's connection to the store. The ledger sees each write as it was changed. */
  connection?(storage: Storage, process: SimProcess): void;
  /** May replace methods of each node, before anything is registered on it. */
  node?(node: Node, process: SimProcess): void;
  /** Gives the frame that a member of a cluster sends in place of this one. */
  frame?(text: string): string;
}
