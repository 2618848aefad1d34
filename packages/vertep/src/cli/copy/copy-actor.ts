import type { ActorWrite, Entry, Message, StateChange, Storage, StoredMail } from '@vertep/store';
import type { GraphState, TiramemsuBackend } from '@vertep/tiramemsu-ts';

/** Every kind of task. */
export const TASK_KINDS = ['timer', 'send', 'work', 'mail'] as const;

const ENTRIES_A_COMMIT = 200;
const REDRIVEN = 'urn:vertep:redrive:';

/** Copies one actor's entries, current state, snapshot, tasks and dead letters. */
export async function copyActor(source: TiramemsuBackend, target: Storage, actor: string): Promise<void> {
  const write = async (parts: Omit<ActorWrite, 'actor'>): Promise<void> => {
    const [refusal] = await target.commit([{ actor, ...parts }]);
    if (refusal) throw refusal;
  };
  const redriven = new Map<string, Message>();
  const noteRedriven = (message: Message | undefined): void => {
    for (let id = message?.messageId; id?.startsWith(REDRIVEN);) {
      id = id.slice(REDRIVEN.length);
      redriven.set(id, { ...message!, messageId: id });
    }
  };

  const state = await source.shardOf(actor).view().state(actor);
  const newest = state && (await source.snapshot(actor, state.position));
  let version: string | undefined;
  for (let copied = 0; state && copied < state.position;) {
    const count = Math.min(ENTRIES_A_COMMIT, state.position - copied);
    const ahead = await source.read(actor, copied + 1, Math.min(count + 1, state.position - copied));
    const entries = ahead.slice(0, count);
    const changes = entries.map((entry, i) =>
      changeOf(state, entry, entries[i - 1]?.version ?? version, ahead[i + 1]),
    );
    const snapshot =
      newest && newest.position > copied && newest.position <= copied + count ? newest : undefined;
    await write({ expected: copied, entries, changes, snapshot });
    for (const { input } of entries) noteRedriven(input);
    version = entries.at(-1)!.version;
    copied += count;
  }

  const putTasks = (await Promise.all(TASK_KINDS.map((kind) => source.tasks(actor, kind)))).flat();
  const deadLetters = await source.deadLetters(actor);
  if (putTasks.length + deadLetters.length > 0) await write({ putTasks, deadLetters });

  // A retired dead letter is not listed, but its id must stay known. The message that replaced it names it.
  for (const { kind, body } of putTasks)
    if (kind === 'mail') noteRedriven((JSON.parse(body) as StoredMail).message);
  for (const { message } of deadLetters) noteRedriven(message);
  if (redriven.size === 0) return;
  await write({
    deadLetters: Array.from(redriven.values(), (message) => ({ message, reason: 'redriven', time: 0 })),
  });
  await write({ retireDeadLetters: [...redriven.keys()] });
}

/**
 * PostgreSQL keeps only the current state, so the changes need only add up to it: each active state is entered
 * by the last entry that has its time, and the variables come with the final entry.
 */
function changeOf(
  state: GraphState,
  entry: Entry,
  versionBefore: string | undefined,
  next: Entry | undefined,
): StateChange {
  const entered =
    next?.time === entry.time ? [] : state.states.filter(({ enteredAtMs }) => enteredAtMs === entry.time);
  return {
    identity: entry.position === 1 ? { chartType: state.type, key: state.key } : undefined,
    version: entry.version === versionBefore ? undefined : entry.version,
    status: next ? (entry.position === 1 ? 'running' : undefined) : state.status,
    entered: entered.map(({ id }) => id),
    exited: [],
    variables: next ? [] : [...state.variables],
  };
}
