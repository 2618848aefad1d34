import { VertepError } from '@vertep/core';
import type { Storage } from '../storage.js';

/** One thing that a backend must do. */
export interface StoreTestCase {
  name: string;
  /** Rejects if the backend is at fault. `open` gives a new, empty store, which the case closes. */
  run: (open: () => Promise<Storage>) => Promise<void>;
}

/** A case that needs one store. */
export function testCase(name: string, check: (store: Storage) => Promise<void>): StoreTestCase {
  return {
    name,
    async run(open) {
      const store = await open();
      try {
        await check(store);
      } finally {
        await store.close();
      }
    },
  };
}

/** Compares plain data. The order of properties does not count, nor do those that are undefined. */
export function same(actual: unknown, expected: unknown, what: string): void {
  const [got, wanted] = [canonical(actual), canonical(expected)];
  if (got === wanted) return;
  let index = 0;
  while (got[index] === wanted[index]) index++;
  const excerpt = (text: string): string => text.slice(Math.max(index - 200, 0), index + 200);
  throw new VertepError('contract-broken', `${what}:\nexpected ${excerpt(wanted)}\n but got ${excerpt(got)}`);
}

/** Like `same`, for lists in no set order. */
export function sameMembers(actual: readonly unknown[], expected: readonly unknown[], what: string): void {
  same(actual.map(canonical).sort(), expected.map(canonical).sort(), what);
}

function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'undefined';
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields
    .map(([name, field]) => `${name}:${canonical(field)}`)
    .sort()
    .join(',')}}`;
}
