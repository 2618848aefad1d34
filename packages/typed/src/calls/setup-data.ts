import { type Scope, VertepError, decodeValue, encodeTree, isPlain } from '@vertep/core';
import { located } from './changes.js';

type Fields = Record<string, unknown>;

/**
 * The `data` function of a setup. Its body is no part of a chart's version, so a deploy can add a field that running
 * actors lack, though the types promise it.
 */
export class SetupData {
  readonly #make: (context: { now: number; self: string }) => unknown;
  /** The fields that had a value in its first result in this process. */
  #names: string[] | undefined;

  constructor(make: (context: never) => unknown) {
    this.#make = make as (context: object) => unknown;
  }

  /** Hears of the data that a new actor gets. */
  learn(data: Fields): string[] {
    return (this.#names ??= Object.keys(data).filter((name) => data[name] !== undefined));
  }

  /** The initial values of the fields that an actor lacks, if it lacks any. */
  lackedBy(scope: Scope): Fields | undefined {
    if (this.#names && hasAll(scope.data, this.#names)) return undefined;
    const fresh = this.#make({ now: scope.time, self: scope.sessionId }) as Fields;
    if (typeof fresh !== 'object' || fresh === null || !isPlain(fresh))
      throw new VertepError('invalid-data', '`data` of setup must return a plain object');
    const lacked = this.learn(fresh).filter(
      (name) => !Object.hasOwn(scope.data, name) && Object.hasOwn(fresh, name),
    );
    if (lacked.length === 0) return undefined;
    try {
      return decodeValue(encodeTree(Object.fromEntries(lacked.map((name) => [name, fresh[name]])))) as Fields;
    } catch (error) {
      throw located(error, 'data');
    }
  }

  /** A field that an action deleted stays, as `undefined`. Otherwise it would pass for a new one, and come back. */
  keepFields(data: Fields): void {
    for (const name of this.#names ?? []) if (!(name in data)) data[name] = undefined;
  }
}

function hasAll(data: Fields, names: readonly string[]): boolean {
  for (const name of names) if (!Object.hasOwn(data, name)) return false;
  return true;
}
