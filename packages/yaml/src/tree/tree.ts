import type { Limits } from '@vertep/core';

/** Where a value was written: an offset in a file, or a path of keys in an object. */
export type Place = number | string;

/** A value of a YAML document or of an object, in the one form that the chart is read from. */
export type Tree = Scalar | List | Mapping;

/** A single value. It is undefined where nothing was written. */
export interface Scalar {
  kind: 'scalar';
  at: Place;
  value: string | number | boolean | null | undefined;
  /** The value as it was spelt, so that the id `1.0` is not `1`. */
  text: string;
}

/** A sequence. */
export interface List {
  kind: 'list';
  at: Place;
  items: Tree[];
}

/** A mapping, with its distinct keys in order. */
export interface Mapping {
  kind: 'mapping';
  at: Place;
  entries: [key: Scalar, value: Tree][];
  /** Whether JavaScript moved integer-like keys to the front. */
  reordered?: boolean;
}

/** A tree with what it costs each time that an alias or a shared object repeats it. */
export interface Measured {
  tree: Tree;
  /** About the bytes that it would take if written out. */
  size: number;
  height: number;
}

/** A value that holds nothing. */
export function emptyAt(at: Place): Scalar {
  return { kind: 'scalar', at, value: undefined, text: '' };
}

/** Whether nothing, or `null`, was written. */
export function isEmpty(tree: Tree): boolean {
  return tree.kind === 'scalar' && (tree.value === undefined || tree.value === null);
}

/** Measures a tree whose children are measured. */
export function measure(tree: Tree, children: Measured[] = []): Measured {
  const measured = { tree, size: 1 + (tree.kind === 'scalar' ? tree.text.length : 0), height: 1 };
  for (const child of children) {
    measured.size += child.size;
    measured.height = Math.max(measured.height, child.height + 1);
  }
  return measured;
}

/** How deep a tree may be. A level of a chart takes at most four: `elseif`, its item, `then` and its item. */
export function depthLimit({ chartNesting }: Limits): number {
  return 4 * (chartNesting + 3);
}
