// What operators ask of a node, and a page seldom does. It is loaded on first use.
export { deadLetters, redrive } from './commands/dead-letters.js';
export { applyTombstones, erase } from './commands/erase.js';
export { rewind } from './commands/rewind.js';
export { fork } from './commands/fork.js';
export { migrate } from './commands/migrate.js';
export { removeVersion } from './commands/remove-version.js';
export { readInvocations } from './reads/invocations.js';
export { verify } from './reads/verify.js';
export { count } from './search/count.js';
export { find } from './search/find.js';
export { backlogs, cancelJob, listJobs, retryJob } from './commands/jobs.js';
export { explain, readJournal } from './reads/history.js';
export { pendingTimers, timersOf, unsentOfActor } from './reads/pending.js';
