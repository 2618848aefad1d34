/**
 * What every storage backend must do, as cases for any test framework, in Node or in a browser.
 *
 * ```ts
 * for (const { name, run } of storeTestCases) test(name, () => run(openEmptyStore));
 * ```
 * @module
 */
import { actorCases } from './actor-cases.js';
import { commitCases } from './commit-cases.js';
import { compactionCases } from './compaction-cases.js';
import { entryCases } from './entry-cases.js';
import { erasureCases } from './erasure-cases.js';
import { feedCases } from './feed-cases.js';
import { feedDeletionCases } from './feed-deletion-cases.js';
import { jobRunCases } from './job-run-cases.js';
import { jobWriteCases } from './job-write-cases.js';
import { messageCases } from './message-cases.js';
import { searchCases } from './search-cases.js';
import { taskCases } from './task-cases.js';
import type { StoreTestCase } from './test-case.js';
import { versionCases } from './version-cases.js';

export { queryTestCases } from './query-cases.js';
export type { StoreTestCase } from './test-case.js';

/** The contract of `JournalStore` and `JobStore`. */
export const storeTestCases: StoreTestCase[] = [
  ...entryCases,
  ...commitCases,
  ...taskCases,
  ...jobWriteCases,
  ...jobRunCases,
  ...feedCases,
  ...feedDeletionCases,
  ...messageCases,
  ...actorCases,
  ...searchCases,
  ...versionCases,
  ...erasureCases,
  ...compactionCases,
];
export { leaseTestCases } from './lease-cases.js';
export { triageTestCases } from './triage-cases.js';
