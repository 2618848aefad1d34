import { isDraft } from 'mutative';

type Method = (...args: unknown[]) => unknown;

/**
 * The property descriptors of a `mutative` draft hold the actor's own objects, through which a function could change
 * the actor unrecorded. So a function gets each draft behind a proxy whose descriptors hold drafts.
 */
export class Shields implements ProxyHandler<object> {
  readonly #shields = new Map<unknown, unknown>();
  readonly #drafts = new Map<unknown, unknown>();

  /** The shield of a draft. Any other value stands for itself. */
  around(value: unknown): unknown {
    if (typeof value !== 'object' || value === null || this.#drafts.has(value)) return value;
    let shield = this.#shields.get(value);
    if (shield) return shield;
    if (!isDraft(value)) return value;
    this.#shields.set(value, (shield = new Proxy(value, this)));
    this.#drafts.set(shield, value);
    return shield;
  }

  get(draft: object, key: PropertyKey): unknown {
    const value = (draft as Record<PropertyKey, unknown>)[key];
    const isMethod = typeof value === 'function' && key !== 'constructor';
    if (!isMethod || !(draft instanceof Map || draft instanceof Set)) return this.around(value);
    return (...args: unknown[]) => this.#call(draft, key, value as Method, args);
  }

  getOwnPropertyDescriptor(draft: object, key: PropertyKey): PropertyDescriptor | undefined {
    const descriptor = Reflect.getOwnPropertyDescriptor(draft, key);
    if (typeof descriptor?.value === 'object') descriptor.value = this.get(draft, key);
    return descriptor;
  }

  /** The methods of a Map or a Set give out drafts by themselves. */
  #call(draft: object, key: PropertyKey, method: Method, args: unknown[]): unknown {
    const shielded = (value: unknown): unknown => this.around(value);
    if (key === 'forEach') {
      const [visit, self] = args as [Method, unknown];
      return method.call(draft, (...parts: unknown[]) => visit.apply(self, parts.map(shielded)));
    }
    const result = method.apply(
      draft,
      draft instanceof Set ? args.map((arg) => this.#drafts.get(arg) ?? arg) : args,
    );
    if (key === 'entries' || (key === Symbol.iterator && draft instanceof Map))
      return mapped(result as Iterable<unknown[]>, (pair) => pair.map(shielded));
    if (key === 'keys' || key === 'values' || key === Symbol.iterator)
      return mapped(result as Iterable<unknown>, shielded);
    const isCombined = draft instanceof Set && result instanceof Set && !isDraft(result);
    return isCombined ? new Set(mapped(result, shielded)) : shielded(result);
  }
}

function* mapped<Item>(items: Iterable<Item>, map: (item: Item) => unknown): Generator<unknown> {
  for (const item of items) yield map(item);
}
