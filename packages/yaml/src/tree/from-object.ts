import type { Reading } from './reading.js';
import { depthLimit, emptyAt, measure, type Measured, type Scalar, type Tree } from './tree.js';

/** The tree of a plain object. An object that is used in several places is converted once. */
export function objectTree(reading: Reading, root: unknown): Tree {
  const maxDepth = depthLimit(reading.limits);
  const seen = new Map<object, Measured>();

  function convert(value: unknown, at: string, depth: number): Measured {
    if (value === undefined) return measure(emptyAt(at));
    if (isScalar(value)) return measure({ kind: 'scalar', at, value, text: String(value) });
    if (typeof value !== 'object' || !(Array.isArray(value) || isPlain(value))) {
      reading.error(at, 'invalid-value', 'a chart is plain data; write code as a string, and data as JSON');
      return measure(emptyAt(at));
    }
    // An object that contains itself ends here too.
    if (depth + (seen.get(value)?.height ?? 0) > maxDepth) reading.pastLimit('', 'chartNesting');
    const measured = seen.get(value) ?? collection(value, at, depth);
    seen.set(value, measured);
    if (measured.size > reading.limits.chartBytes) reading.pastLimit(at, 'chartBytes');
    return measured;
  }

  function collection(value: object, at: string, depth: number): Measured {
    if (Array.isArray(value)) {
      const items = Array.from(value, (item, index) => convert(item, `${at}[${index}]`, depth + 1));
      return measure({ kind: 'list', at, items: items.map(({ tree }) => tree) }, items);
    }
    const children: Measured[] = [];
    const entries = Object.entries(value).map(([text, item]): [Scalar, Tree] => {
      const key: Scalar = { kind: 'scalar', at: at ? `${at}.${text}` : text, value: text, text };
      const child = convert(item, String(key.at), depth + 1);
      children.push(measure(key), child);
      return [key, child.tree];
    });
    const reordered = entries.length > 1 && /^(0|[1-9]\d*)$/.test(entries[0]?.[0].text ?? '');
    return measure({ kind: 'mapping', at, entries, reordered }, children);
  }

  return convert(root, '', 0).tree;
}

function isScalar(value: unknown): value is string | number | boolean | null {
  return value === null || ['string', 'number', 'boolean'].includes(typeof value);
}

function isPlain(value: object | null): value is object {
  const prototype: unknown = value && Object.getPrototypeOf(value);
  // Compares by depth, not with `Object.prototype`, so that an object from another realm passes.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}
