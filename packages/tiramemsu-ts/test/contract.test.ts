import { queryTestCases, storeTestCases } from '@vertep/store/test-kit';
import { describe, test } from 'vitest';
import { open } from './support.js';

describe.each([1, 3])('with %i shards', (shards) => {
  for (const { name, run } of [...storeTestCases, ...queryTestCases]) {
    test(name, () => run(() => open(undefined, { shards })));
  }
});
