import { encodeTree } from '@vertep/core';
import { type Options, create } from 'mutative';
import { type Changes, changesBetween, located, placeOf } from './changes.js';
import { Copies, isSmall } from './copies.js';
import { Loans, deadDraft, isContainer } from './loans.js';
import { Shields } from './shields.js';

type Fields = Record<string, unknown>;

/**
 * Lets `use` change a draft of the data, and gives the changes, if any. The data stays as it was, and the draft dies.
 * If `use` needs ordinary objects where it was given proxies, it is called once more, with a whole copy.
 *
 * Drafts are read and dropped, never finished. Finishing would put the actor's own objects into those that the function
 * made, such as `[...data.items]`, and the function may have kept these.
 */
export function changesBy(data: Fields, use: (draft: Fields) => void): Changes | undefined {
  const variables = { ...data };
  if (isFlat(data)) {
    use(variables);
    return changesBetween(data, variables);
  }
  const drafts = new Drafts(data);
  try {
    use(new Proxy(variables, drafts));
    return drafts.changesTo(variables);
  } catch (error) {
    if (!isRefusalOfProxy(error)) throw error;
  } finally {
    drafts.end();
  }
  const copies = new Copies();
  const whole = copies.of(data) as Fields;
  use(whole);
  return changesBetween(data, settled(whole, data, copies));
}

/** Whether a function failed at what only an ordinary object allows, such as `structuredClone` or `Object.freeze`. */
function isRefusalOfProxy(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return error.name === 'DataCloneError' || /' on (proxy:|drafts)|mutative\.js\.org/.test(error.message);
}

/** Whether a shallow copy is a whole one. */
function isFlat(data: Fields): boolean {
  for (const name in data) if (typeof data[name] === 'object' && data[name] !== null) return false;
  return true;
}

/** The traps of `data`. A variable is copied or drafted when it is first read, so those that a function leaves alone cost nothing. */
class Drafts implements ProxyHandler<Fields> {
  /** The data, with a loan in the place of each variable that has needed one. */
  #before: Fields;
  #copies: Copies | undefined;
  #loans: Loans | undefined;
  #shields: Shields | undefined;
  #hasEnded = false;

  constructor(data: Fields) {
    this.#before = data;
  }

  get(variables: Fields, name: string): unknown {
    if (this.#hasEnded) throw deadDraft();
    const value = variables[name];
    if (typeof value !== 'object' || value === null) return value;
    if (value !== this.#before[name] || !Object.hasOwn(this.#before, name)) return value;
    if (isContainer(value) && isSmall(value))
      return (variables[name] = (this.#copies ??= new Copies()).of(value));
    const loans = (this.#loans ??= new Loans());
    const lent = loans.reachVariable(value);
    if (lent !== value) this.#before = { ...this.#before, [name]: lent };
    if (!isContainer(value)) return (variables[name] = lent);
    return (variables[name] = (this.#shields ??= new Shields()).around(draftOf(value, loans)));
  }

  getOwnPropertyDescriptor(variables: Fields, name: string): PropertyDescriptor | undefined {
    this.get(variables, name);
    return Reflect.getOwnPropertyDescriptor(variables, name);
  }

  changesTo(variables: Fields): Changes | undefined {
    const [before, loans] = [this.#before, this.#loans];
    if (!loans && !this.#copies) return changesBetween(before, variables);
    loans?.close();
    return changesBetween(before, settled(variables, before, this.#copies ?? new Copies()), loans?.changed());
  }

  end(): void {
    this.#hasEnded = true;
    this.#loans?.end();
  }
}

function draftOf<Value extends object>(value: Value, loans: Loans): Value {
  const options: Options<false, false> = {
    mark(read: unknown, { mutable, immutable }) {
      if (loans.reach(read)) return mutable;
      // Left to itself, it makes no draft of an object that has no prototype.
      const isBare = typeof read === 'object' && read !== null && Object.getPrototypeOf(read) === null;
      return isBare ? immutable : undefined;
    },
  };
  return create(value, options)[0] as Value;
}

/** What the variables hold now. They share with the data all that is unchanged. */
function settled(variables: Fields, before: Fields, copies: Copies): Fields {
  const after = { ...variables };
  for (const name of Object.keys(after)) {
    const value = after[name];
    try {
      if (value !== before[name]) after[name] = copies.settled(value);
    } catch (overflow) {
      // A cycle overflows the stack. Encoding says where it is.
      try {
        encodeTree(value);
      } catch (error) {
        throw located(error, placeOf([name]));
      }
      throw overflow;
    }
  }
  return after;
}
