import { type Change, ValueError, encodeTree, encodeValue, pathText } from '@vertep/core';
import { isContainer } from './loans.js';

type Fields = Record<string, unknown>;

/** Below this length, a string that has grown is written whole. */
const SHORT_TEXT = 64;

/** The changes between two versions of the data, if there are any. Most guards and many actions make none. */
export function changesBetween(
  before: Fields,
  after: Fields,
  altered?: ReadonlySet<unknown>,
): Changes | undefined {
  if (!altered && hasSameFields(before, after)) return undefined;
  const changes = new Changes(before, after, altered);
  return changes.texts.length === 0 ? undefined : changes;
}

function hasSameFields(before: Fields, after: Fields): boolean {
  const names = Object.keys(before);
  let at = 0;
  for (const name in after) if (name !== names[at++] || !Object.is(before[name], after[name])) return false;
  return at === names.length;
}

/**
 * The changes that turn one version of the data into the next, with which it shares all that is unchanged. The patches
 * of `mutative` will not do: they lose the order of keys, and one `shift` has them repeat a whole array.
 */
export class Changes {
  /** Each change, encoded. */
  readonly texts: string[] = [];
  #firstPath: unknown[] = [];
  readonly #path: unknown[] = [];
  readonly #altered: ReadonlySet<unknown> | undefined;

  /** @param altered Objects that may differ though both versions have them. */
  constructor(before: Fields, after: Fields, altered: ReadonlySet<unknown> | undefined) {
    this.#altered = altered;
    this.#keyed(Object.keys(before), Object.keys(after), before, after);
  }

  /** Where the first change is, such as `data.items[2]`. */
  get firstPlace(): string {
    return placeOf(this.#firstPath);
  }

  #isSame(before: unknown, after: unknown): boolean {
    return Object.is(before, after) && !this.#altered?.has(after);
  }

  #compare(key: unknown, before: unknown, after: unknown): void {
    if (this.#isSame(before, after)) return;
    this.#path.push(key);
    if (!this.#within(before, after)) this.#note('=', after);
    this.#path.pop();
  }

  /** Notes what differs inside a value. Gives false, having noted nothing, if it must be written whole. */
  #within(before: unknown, after: unknown): boolean {
    if (typeof before === 'string' && typeof after === 'string') {
      if (before.length < SHORT_TEXT || !after.startsWith(before)) return false;
      this.#note('+', after.slice(before.length));
      return true;
    }
    if (!isContainer(before) || !isContainer(after)) return false;
    if (Object.getPrototypeOf(before) !== Object.getPrototypeOf(after)) return false;
    if (Array.isArray(before)) return this.#array(before, after as unknown[]);
    if (before instanceof Map || before instanceof Set) {
      const [was, is] = [[...before.keys()], [...(after as typeof before).keys()]];
      if (was.some(isObject) || is.some(isObject)) return this.#holdsSame(before, after);
      this.#keyed(was, is, before, after);
    } else this.#keyed(Object.keys(before), Object.keys(after), before, after);
    return true;
  }

  /** No path leads through a key that is an object. */
  #holdsSame(before: object, after: object): boolean {
    return before === after && ![...(after as Set<unknown>)].flat().some((part) => this.#altered!.has(part));
  }

  /** Keys that kept their order are compared. From the first that did not, each is deleted and added again. */
  #keyed(was: unknown[], is: unknown[], before: object, after: object): void {
    let kept = 0;
    const again: unknown[] = [];
    for (const key of was) {
      if (kept < is.length && Object.is(key, is[kept])) kept++;
      else again.push(key);
    }
    for (const key of again) this.#note('-', key, key);
    for (let at = 0; at < is.length; at++) {
      const key = is[at];
      if (after instanceof Set) {
        if (at >= kept) this.#note('+', key);
      } else if (at < kept) this.#compare(key, childOf(before, key), childOf(after, key));
      else {
        this.#path.push(key);
        this.#note('=', childOf(after, key));
        this.#path.pop();
      }
    }
  }

  #array(before: unknown[], after: unknown[]): boolean {
    let [from, end, endBefore] = [0, after.length, before.length];
    while (from < end && from < endBefore && this.#isSame(before[from], after[from])) from++;
    while (from < end && from < endBefore && this.#isSame(before[endBefore - 1], after[end - 1])) {
      end--;
      endBefore--;
    }
    const [olds, news] = [before.slice(from, endBefore), after.slice(from, end)];
    if (olds.length === 0 || news.length === 0) this.#splice(from, olds.length, news);
    else this.#align(from, olds, news);
    return true;
  }

  /** Walks both lists, so that items which only moved along are not written again. */
  #align(offset: number, olds: unknown[], news: unknown[]): void {
    const [had, has] = [new Set(olds), new Set(news)];
    let [old, at] = [0, 0];
    while (old < olds.length && at < news.length) {
      const [firstOld, first] = [old, at];
      const [isGone, isNew] = [!has.has(olds[old]), !had.has(news[at])];
      if (isGone === isNew) this.#compare(offset + at, olds[old++], news[at++]);
      else {
        while (isGone && old < olds.length && !has.has(olds[old])) old++;
        while (isNew && at < news.length && !had.has(news[at])) at++;
        this.#splice(offset + first, old - firstOld, news.slice(first, at));
      }
    }
    this.#splice(offset + at, olds.length - old, news.slice(at));
  }

  #splice(start: number, removed: number, items: unknown[]): void {
    if (removed + items.length === 0) return;
    const texts = Array.from(items, (item, index) => this.#encode(item, start + index));
    this.#push('~', `[${start},${removed},[${texts.join()}]]`);
  }

  #note(kind: Change[0], operand: unknown, key?: unknown): void {
    this.#push(kind, this.#encode(operand), key);
  }

  #push(kind: Change[0], operand: string, key?: unknown): void {
    let text = `["${kind}",${operand}`;
    for (const step of this.#path)
      text += `,${typeof step === 'string' ? JSON.stringify(step) : encodeValue(step)}`;
    if (this.texts.push(`${text}]`) === 1)
      this.#firstPath = key === undefined ? [...this.#path] : [...this.#path, key];
  }

  #encode(value: unknown, index?: number): string {
    try {
      return encodeTree(value);
    } catch (error) {
      throw located(error, placeOf(index === undefined ? this.#path : [...this.#path, index]));
    }
  }
}

/** The error of a value that cannot be stored, with the name of that value at the start of its path. */
export function located(error: unknown, place: string): unknown {
  if (!(error instanceof ValueError)) return error;
  const path = place + error.path.slice(1);
  return new ValueError(
    'unsupported-value',
    error.message.replace(` at ${error.path}`, () => ` at ${path}`),
    path,
  );
}

/** A path as messages show it, such as `data.items[2]`. */
export function placeOf(path: readonly unknown[]): string {
  return `data${pathText(path.map((key) => (typeof key === 'number' ? key : String(key)))).slice(1)}`;
}

function childOf(holder: object, key: unknown): unknown {
  return holder instanceof Map ? holder.get(key) : (holder as Fields)[key as string];
}

function isObject(value: unknown): boolean {
  return (
    (typeof value === 'object' && value !== null) || typeof value === 'function' || typeof value === 'symbol'
  );
}
