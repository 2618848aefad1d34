import { isObject, toNumber, toText } from '../environment/conversion.js';
import { type Callable, invoke } from '../environment/twins.js';
import { TypedArray } from './members.js';
import { type Override, type Overrides, overriding } from './override.js';

/** A stable merge sort. Journals replay through it, so the order in which it compares must never change. */
function mergeSort<Item>(items: Item[], isAfter: (left: Item, right: Item) => boolean): Item[] {
  if (items.length < 2) return items;
  const left = mergeSort(items.slice(0, items.length >> 1), isAfter);
  const right = mergeSort(items.slice(items.length >> 1), isAfter);
  // A list that is nearly in order costs about one comparison an item.
  if (items.length > 2 && !isAfter(left.at(-1)!, right[0]!)) return [...left, ...right];
  let [fromLeft, fromRight] = [0, 0];
  for (let index = 0; index < items.length; index++) {
    const takesRight =
      fromLeft === left.length || (fromRight < right.length && isAfter(left[fromLeft]!, right[fromRight]!));
    items[index] = takesRight ? right[fromRight++]! : left[fromLeft++]!;
  }
  return items;
}

function sorted(items: unknown[], compare: unknown): unknown[] {
  const defined = items.filter((item) => item !== undefined);
  // As in V8, the later item is the first argument, which matters to a comparison that never returns 0.
  const ordered = compare
    ? mergeSort(defined, (left, right) => toNumber((compare as Callable)(right, left)) < 0)
    : mergeSort(defined, (left, right) => toText(left) > toText(right));
  return ordered.concat(Array.from({ length: items.length - defined.length }));
}

/** Whether the engine's sort would run no chart code and convert no object, so that its order cannot be seen. */
function isUnobservable(list: unknown[], compare: unknown): boolean {
  if (compare === undefined) return !Array.prototype.some.call(list, isObject);
  // The host refuses a comparison that is no function.
  return typeof compare !== 'function';
}

const sort: Override = (list: unknown[], [compare], original) => {
  if (isUnobservable(list, compare)) return original(list, [compare]);
  const items: unknown[] = [];
  Array.prototype.forEach.call(list, (item) => items.push(item));
  const { length } = list;
  sorted(items, compare).forEach((item, index) => (list[index] = item));
  // oxlint-disable-next-line typescript/no-array-delete -- Sorting moves the holes to the end.
  for (let index = items.length; index < length; index++) delete list[index];
  return list;
};

const toSorted: Override = (list: unknown[], [compare], original) => {
  if (isUnobservable(list, compare)) return original(list, [compare]);
  const items = sorted(Array.from(Array.prototype.values.call(list)), compare);
  return ArrayBuffer.isView(list) ? Uint8Array.from(items as number[]) : items;
};

const joining = new Set<unknown>();

/** Like the built-in, it shows an array within itself as nothing. */
function join(list: unknown[], separator: unknown, show: (item: unknown) => string): string {
  if (joining.has(list)) return '';
  joining.add(list);
  try {
    const between = separator === undefined ? ',' : toText(separator);
    const texts = Array.from({ length: list.length }, (_, index) => {
      const item = list[index];
      return item === undefined || item === null ? '' : show(item);
    });
    return texts.join(between);
  } finally {
    joining.delete(list);
  }
}

const toLocaleString: Override = (list: unknown[], values) =>
  join(list, ',', (item) => toText(invoke(Reflect.get(Object(item), 'toLocaleString'), item, values)));

/** The built-ins that sort a list or turn it into text. */
export const LISTS: Overrides = [
  ...overriding(Array.prototype, {
    sort,
    toSorted,
    toLocaleString,
    join: (list: unknown[], [separator]) => join(list, separator, toText),
    toString(list: { join: unknown }) {
      const method = list.join;
      return typeof method === 'function' ? invoke(method, list, []) : Object.prototype.toString.call(list);
    },
  }),
  ...overriding(TypedArray.prototype, { sort, toSorted, toLocaleString }),
];
