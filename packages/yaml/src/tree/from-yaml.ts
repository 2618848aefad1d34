import { quote } from '@vertep/core';
import { type Alias, isAlias, isScalar, isSeq, type ParsedNode, type YAMLMap } from 'yaml';
import type { Reading } from './reading.js';
import { depthLimit, emptyAt, type Mapping, measure, type Measured, type Scalar, type Tree } from './tree.js';

/** The tree of a YAML document. What aliases repeat counts towards the size limit, and is never copied. */
export function yamlTree(reading: Reading, root: ParsedNode | null): Tree {
  const maxDepth = depthLimit(reading.limits);
  const anchors = new Map<string, Measured>();

  function convert(node: ParsedNode | null, fallbackAt: number, depth: number): Measured {
    if (!node) return measure(emptyAt(fallbackAt));
    if (isAlias(node)) return resolve(node, depth);
    if (depth > maxDepth) reading.pastLimit(node.range[0], 'chartNesting');
    const at = node.range[0];
    let measured: Measured;
    if (node.anchor) anchors.delete(node.anchor);
    if (isScalar(node)) {
      const value = node.value === null && node.source === '' ? undefined : (node.value as Scalar['value']);
      measured = measure({
        kind: 'scalar',
        at,
        value,
        text: typeof value === 'string' ? value : node.source,
      });
    } else if (isSeq(node)) {
      const items = node.items.map((item) => convert(item, at, depth + 1));
      measured = measure({ kind: 'list', at, items: items.map(({ tree }) => tree) }, items);
    } else {
      measured = mapping(node, depth);
    }
    if (node.anchor) anchors.set(node.anchor, measured);
    return measured;
  }

  function resolve({ source, range: [at] }: Alias.Parsed, depth: number): Measured {
    const target = anchors.get(source);
    if (!target) {
      const mend = reading.suggest(source, anchors.keys());
      reading.error(at, 'unknown-alias', `no anchor ${quote(source)} ends before this alias${mend}`);
      return measure(emptyAt(at));
    }
    if (depth + target.height > maxDepth) reading.pastLimit(at, 'chartNesting');
    reading.spendBytes(at, target.size);
    return target;
  }

  function mapping(node: YAMLMap.Parsed, depth: number): Measured {
    const tree: Mapping = { kind: 'mapping', at: node.range[0], entries: [] };
    const children: Measured[] = [];
    const keys = new Set<string>();
    for (const pair of node.items) {
      const at = pair.key?.range[0] ?? node.range[0];
      const [key, value] = [convert(pair.key, at, depth + 1), convert(pair.value, at, depth + 1)];
      children.push(key, value);
      if (key.tree.kind !== 'scalar') {
        reading.error(at, 'invalid-key', 'a key must be text; put it in quotes');
      } else if (key.tree.text === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        reading.error(at, 'invalid-key', 'YAML 1.2 has no merge key `<<`; use an alias for each value');
      } else if (keys.has(key.tree.text)) {
        reading.error(at, 'duplicate-key', `${quote(key.tree.text)} is given twice; keep one, or use a list`);
      } else {
        keys.add(key.tree.text);
        tree.entries.push([key.tree, value.tree]);
      }
    }
    return measure(tree, children);
  }

  return convert(root, 0, 0).tree;
}
