import { MemoryStore } from '@vertep/store';
import { triageTestCases } from '@vertep/store/test-kit';
import { test } from 'vitest';

for (const { name, run } of triageTestCases) test(name, () => run(async () => new MemoryStore()));
