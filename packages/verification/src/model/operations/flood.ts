import type { ActorWrite, Entry } from '@vertep/store';
import type { Twin } from '../twin/twin.js';
import { STATES, TYPES, VERSIONS, addressOf, identityOf } from '../twin/values.js';
import { purge } from './deletions.js';

/** Together they come to more entries than tiramemsu leaves out of its index of message ids. */
const COMMITS = 17;
const ENTRIES_PER_COMMIT = 4000;

/** Gives one actor a very long journal, and erases it. That takes many calls of `purge`, and leaves a gap in the feed. */
export async function flood(twin: Twin): Promise<void> {
  const actor = addressOf(TYPES[0]!, 'flood');
  const [time, version] = [twin.tick(), VERSIONS[0]!];
  const start = {
    identity: identityOf(actor),
    version,
    status: 'running',
    entered: STATES,
    exited: [],
    variables: [],
  } as const;
  const common = {
    kind: 'input',
    time,
    version,
    sends: [],
    timers: [],
    cancelled: [],
    digest: 'AAAAAAAAAAA',
    detail: undefined,
  } as const;
  for (let expected = 0; expected < COMMITS * ENTRIES_PER_COMMIT; expected += ENTRIES_PER_COMMIT) {
    const entries = Array.from({ length: ENTRIES_PER_COMMIT }, (_, index): Entry => {
      const position = expected + index + 1;
      return { ...common, position, input: { messageId: `m${position}`, name: 'add' } };
    });
    const write: ActorWrite = { actor, expected, entries, changes: expected === 0 ? [start] : [] };
    await twin.same('commit', { actor, expected }, (store) => store.commit([write]));
  }
  await twin.same('deletion.beginErasures', actor, ({ deletion }) =>
    deletion.beginErasures([{ actor, reusable: true }], time),
  );
  await purge(twin, actor);
  twin.count('floods');
}
