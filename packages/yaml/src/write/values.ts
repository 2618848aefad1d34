import type { Content, Param } from '@vertep/core';
import { Scalar } from 'yaml';

/** What the YAML library is given. A `Map` keeps the order of any keys, `__proto__` among them. */
export type Written =
  Scalar | string | number | boolean | undefined | Written[] | Map<string, Written> | Fields;

/** A mapping with fixed keys. Those that are undefined are left out. */
export interface Fields {
  [key: string]: Written;
}

/** Nothing for an empty list, the item for a list of one, and otherwise the list. */
export function oneOrMany(items: Written[]): Written {
  return items.length > 1 ? items : items[0];
}

/** The value of `key` if it is the only one, since that is the short form. Otherwise the whole mapping. */
export function shortened(fields: Fields, key: string): Written {
  const isAlone = Object.keys(fields).every((other) => (fields[other] !== undefined) === (other === key));
  return isAlone ? fields[key] : fields;
}

/** An expression, as a YAML number or boolean where that reads back as the same source. */
export function expression(source: string | undefined): Written {
  if (source === 'true' || source === 'false') return source === 'true';
  return source !== undefined && /^(0|-?[1-9]\d{0,14})$/.test(source) ? Number(source) : source;
}

/** Named values as a mapping, or as a list where a mapping would lose a name, their order or a value. */
export function named(nameKey: string, values: [name: string, fields: Fields][]): Written {
  if (values.length === 0) return undefined;
  const hasBlank = values.some(([, fields]) => Object.values(fields).every((value) => value === undefined));
  return hasBlank || !canBeKeys(values.map(([name]) => name))
    ? values.map(([name, fields]) => ({ [nameKey]: name, ...fields }))
    : new Map(values.map(([name, fields]) => [name, shortened(fields, 'expr')]));
}

/** Whether names are distinct, and would keep their order in any program that loads the file into objects. */
export function canBeKeys(names: string[]): boolean {
  return new Set(names).size === names.length && !names.some((name) => name === '<<' || /^\d+$/.test(name));
}

/** The data of an event. */
export function payload({ params, content }: { params: Param[]; content?: Content }): Fields {
  return {
    params: named(
      'name',
      params.map(({ name, expr, location }) => [name, { expr: expression(expr), location }]),
    ),
    content: content && content.expr === undefined ? (content.text ?? blank()) : content?.text,
    contentExpr: expression(content?.expr),
  };
}

/** A key with nothing after it. */
function blank(): Scalar {
  return Object.assign(new Scalar(null), { source: '' });
}
