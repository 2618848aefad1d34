import type { Literal, NamedNode } from '@rdfjs/types';
import { type Chart, VertepError } from '@vertep/core';
import { literal, namedNode, scalarLiteral } from '../terms.js';
import { stateName } from '../vocabulary.js';
import { type Field, orderPredicate, type PartName, PARTS } from './mapping.js';

/** One node of a chart's graph. Class and predicates are names in the `vt:` namespace. */
export interface Description {
  subject: NamedNode;
  className: string;
  properties: [predicate: string, object: NamedNode | Literal][];
}

/** Changes a string on its way into the graph. */
export type Rewrite = (text: string, form: 'text' | 'code' | 'inline') => string;

/** Where a node lies: the IRI prefixes of its chart and of its state, and the parts that state has so far. */
interface Owner {
  chartPrefix: string;
  prefix: string;
  counts: Partial<Record<PartName, number>>;
}

const JSON_TYPE = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#JSON');

/** The nodes of a chart in document order, named under `base`. */
export function describeChart(chart: Chart, base: string, rewrite: Rewrite = (text) => text): Description[] {
  const describer = new Describer(base, rewrite);
  describer.describe('chart', chart, { chartPrefix: '', prefix: '', counts: {} });
  return describer.descriptions;
}

class Describer {
  readonly descriptions: Description[] = [];
  readonly #base: string;
  readonly #rewrite: Rewrite;
  #charts = 0;

  constructor(base: string, rewrite: Rewrite) {
    this.#base = base;
    this.#rewrite = rewrite;
  }

  describe(part: PartName, value: unknown, outer: Owner, index?: number): NamedNode {
    const node = (part === 'block' ? { actions: value } : value) as Record<string, unknown>;
    const nodeClass = PARTS[part].find(({ kind }) => kind === undefined || kind === node.kind);
    if (!nodeClass) {
      throw new VertepError(
        'invalid-chart',
        `No ${part} has the kind \`${String(node.kind)}\`; validate the chart.`,
      );
    }
    const [iri, owner] = this.#name(part, node, outer);
    const description: Description = { subject: namedNode(iri), className: nodeClass.name, properties: [] };
    this.descriptions.push(description);
    if (index !== undefined) description.properties.push(['index', scalarLiteral(index)]);
    for (const [key, field] of nodeClass.fields) {
      if (node[key] !== undefined) this.#addField(description, field, node[key], owner);
    }
    return description.subject;
  }

  /** A path starts again at each chart and state, so that the length of an IRI does not grow with depth. */
  #name(part: PartName, node: Record<string, unknown>, outer: Owner): [iri: string, owner: Owner] {
    if (part === 'chart') {
      const ordinal = this.#charts++;
      const iri = ordinal === 0 ? this.#base : `${this.#base}#chart.${ordinal}`;
      const prefix = iri + (ordinal === 0 ? '#' : '/');
      return [iri, { chartPrefix: prefix, prefix, counts: {} }];
    }
    if (part === 'state') {
      const iri = outer.chartPrefix + stateName(node.id as string);
      return [iri, { chartPrefix: outer.chartPrefix, prefix: `${iri}/`, counts: {} }];
    }
    const ordinal = outer.counts[part] ?? 0;
    outer.counts[part] = ordinal + 1;
    return [`${outer.prefix}${part}.${ordinal}`, outer];
  }

  #addField({ properties }: Description, field: Field, value: unknown, owner: Owner): void {
    const { predicate } = field;
    switch (field.form) {
      case 'one':
        properties.push([predicate, this.describe(field.part, value, owner)]);
        break;
      case 'many':
        for (const [index, item] of (value as unknown[]).entries()) {
          properties.push([predicate, this.describe(field.part, item, owner, index)]);
        }
        break;
      case 'words':
      case 'states': {
        const list = value as string[];
        for (const item of new Set(list)) {
          const object =
            field.form === 'words' ? literal(item) : namedNode(owner.chartPrefix + stateName(item));
          properties.push([predicate, object]);
        }
        if (list.length > 1)
          properties.push([orderPredicate(predicate), literal(JSON.stringify(list), JSON_TYPE)]);
        break;
      }
      case 'boolean':
        if (value) properties.push([predicate, scalarLiteral(true)]);
        break;
      case 'number':
        properties.push([predicate, scalarLiteral(value as number)]);
        break;
      default:
        properties.push([predicate, literal(this.#rewrite(value as string, field.form))]);
    }
  }
}
