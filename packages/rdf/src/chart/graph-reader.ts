import type { Term } from '@rdfjs/types';
import { type Chart, didYouMean, messageOf } from '@vertep/core';
import { termToNQuads } from '../n-quads.js';
import { refusal } from './refusal.js';
import { type GraphNode, objectsOf } from './graph.js';
import { type Field, type NodeClass, orderPredicate, type PartName, PARTS } from './mapping.js';

/** The most nodes that one level of a chart's nesting takes: chart, state, invoke, block, action, branch. */
const NODES_PER_LEVEL = 6;

/** Builds the model from a graph, and lists whatever in the graph does not fit the mapping. */
export class GraphReader {
  readonly problems: string[] = [];
  readonly #nodes: Map<string, GraphNode>;
  readonly #nestingLimit: number;
  readonly #file: string | undefined;
  readonly #used = new Set<GraphNode>();

  constructor(nodes: Map<string, GraphNode>, nestingLimit: number, file: string | undefined) {
    this.#file = file;
    this.#nodes = nodes;
    this.#nestingLimit = nestingLimit;
  }

  /** The one chart that no other invokes. It means nothing if there are `problems`. */
  readChart(): Chart | undefined {
    const nodes = [...this.#nodes.values()];
    const invoked = new Set(nodes.flatMap((node) => objectsOf(node, 'chart').map(termToNQuads)));
    const [root, ...others] = nodes.filter((node) => node.classes.has('Chart') && !invoked.has(node.label));
    if (!root || others.length > 0) {
      const count = root ? others.length + 1 : 0;
      this.problems.push(
        `the graph has ${count} top-level \`vt:Chart\` nodes; give the statements of exactly one`,
      );
      return undefined;
    }
    const chart = this.#read('chart', root, 0) as Chart;
    if (this.problems.length > 0) return undefined;
    for (const node of nodes) {
      if (!this.#used.has(node)) this.#report(node, 'is not part of the chart; link to it or remove it');
    }
    return chart;
  }

  #read(part: PartName, node: GraphNode, depth: number): unknown {
    if (depth > (this.#nestingLimit + 1) * NODES_PER_LEVEL) {
      const message = `the chart nests deeper than the limit of ${this.#nestingLimit}; split it, or raise \`limits.chartNesting\``;
      throw refusal(this.#file, 'limit-exceeded', [message]);
    }
    if (this.#used.has(node))
      return this.#report(node, 'is used in more than one place; make a copy for each');
    this.#used.add(node);
    const nodeClass = PARTS[part].find(({ name }) => node.classes.has(name));
    if (!nodeClass || node.classes.size > 1) {
      return this.#report(
        node,
        `needs one type, of: ${PARTS[part].map(({ name }) => `vt:${name}`).join(', ')}`,
      );
    }
    this.#checkPredicates(node, nodeClass);
    const result: Record<string, unknown> = nodeClass.kind ? { kind: nodeClass.kind } : {};
    for (const [key, field] of nodeClass.fields) {
      const value = this.#field(node, field, depth);
      if (value !== undefined) result[key] = value;
    }
    return part === 'block' ? result.actions : result;
  }

  #checkPredicates(node: GraphNode, { name, fields }: NodeClass): void {
    const known = ['index'];
    for (const [, { form, predicate }] of fields) {
      known.push(predicate);
      if (form === 'words' || form === 'states') known.push(orderPredicate(predicate));
    }
    for (const predicate of node.properties.keys()) {
      if (known.includes(predicate)) continue;
      this.#report(node, `is a vt:${name}, which has no \`vt:${predicate}\`${didYouMean(predicate, known)}`);
    }
  }

  #field(node: GraphNode, field: Field, depth: number): unknown {
    const { predicate } = field;
    switch (field.form) {
      case 'one':
      case 'many': {
        const children = objectsOf(node, predicate).flatMap(
          (object) => this.#follow(node, predicate, object) ?? [],
        );
        if (field.form === 'one' && children.length > 1) return this.#reportSeveral(node, predicate);
        const parts = this.#inOrder(children).map((child) => this.#read(field.part, child, depth + 1));
        return field.form === 'one' ? parts[0] : parts;
      }
      case 'words':
      case 'states':
        return this.#strings(node, predicate, field.form);
      case 'boolean': {
        const text = this.#literal(node, predicate) ?? 'false';
        if (!/^(true|false|1|0)$/.test(text))
          this.#report(node, `needs true or false for \`vt:${predicate}\``);
        return text === 'true' || text === '1';
      }
      case 'number':
        return this.#number(node, predicate);
      default:
        return this.#literal(node, predicate);
    }
  }

  #follow(node: GraphNode, predicate: string, object: Term): GraphNode | undefined {
    const label = termToNQuads(object);
    return (
      this.#nodes.get(label) ?? this.#report(node, `has \`vt:${predicate}\` ${label}, which is not described`)
    );
  }

  #inOrder(siblings: GraphNode[]): GraphNode[] {
    if (siblings.length < 2) return siblings;
    const byIndex = new Map<number, GraphNode>();
    for (const sibling of siblings) {
      const index = this.#number(sibling, 'index');
      if (index !== undefined && !byIndex.has(index)) byIndex.set(index, sibling);
      else
        this.#report(sibling, 'needs a `vt:index` that none of its siblings has, to give the document order');
    }
    return [...byIndex].sort(([a], [b]) => a - b).map(([, sibling]) => sibling);
  }

  #strings(node: GraphNode, predicate: string, form: 'words' | 'states'): string[] | undefined {
    const values = new Set<string>();
    for (const object of objectsOf(node, predicate)) {
      const value =
        form === 'words' ? this.#text(node, predicate, object) : this.#stateId(node, predicate, object);
      if (value === undefined) return undefined;
      values.add(value);
    }
    const orderName = orderPredicate(predicate);
    const json = this.#literal(node, orderName);
    if (json === undefined && values.size < 2) return [...values];
    try {
      const order: unknown = JSON.parse(json ?? '[]');
      const fits = Array.isArray(order) && new Set(order).size === values.size;
      if (fits && order.every((item) => values.has(item))) return order;
    } catch (error) {
      return this.#report(node, `has a \`vt:${orderName}\` that is not JSON: ${messageOf(error)}`);
    }
    return this.#report(
      node,
      `needs \`vt:${orderName}\`, a JSON array of its \`vt:${predicate}\` values in order`,
    );
  }

  #stateId(node: GraphNode, predicate: string, object: Term): string | undefined {
    const label = termToNQuads(object);
    const state = this.#nodes.get(label);
    const id = state && this.#literal(state, 'id');
    return (
      id ?? this.#report(node, `has \`vt:${predicate}\` ${label}, which is not a state with a \`vt:id\``)
    );
  }

  #number(node: GraphNode, predicate: string): number | undefined {
    const text = this.#literal(node, predicate);
    if (text === undefined) return undefined;
    if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
    return this.#report(node, `needs a number for \`vt:${predicate}\``);
  }

  #literal(node: GraphNode, predicate: string): string | undefined {
    const objects = node.properties.get(predicate);
    if (objects && objects.size > 1) return this.#reportSeveral(node, predicate);
    const [object] = objects?.values() ?? [];
    return object && this.#text(node, predicate, object);
  }

  #text(node: GraphNode, predicate: string, object: Term): string | undefined {
    return object.termType === 'Literal'
      ? object.value
      : this.#report(node, `needs a literal for \`vt:${predicate}\``);
  }

  #reportSeveral(node: GraphNode, predicate: string): undefined {
    return this.#report(node, `has more than one \`vt:${predicate}\`; keep one`);
  }

  #report(node: GraphNode, problem: string): undefined {
    this.problems.push(`${node.label} ${problem}`);
    return undefined;
  }
}
