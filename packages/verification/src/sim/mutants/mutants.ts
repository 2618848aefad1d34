/** A bug to plant: one change to one built file of `@vertep/runtime`. */
export interface Mutant {
  name: string;
  /** Relative to the package's `dist`. */
  file: string;
  /** Text that the file must have exactly once. */
  find: string;
  replace: string;
}

const after = (find: string, added: string): Pick<Mutant, 'find' | 'replace'> => ({
  find,
  replace: `${find} ${added}`,
});
const BEGIN_COMMIT = 'const writes = batch.map((activation) => activation.beginCommit());';

/** The bugs that the simulator must catch. */
export const MUTANTS: readonly Mutant[] = [
  {
    name: 'dispatch before commit',
    file: 'turn/committer.js',
    ...after(BEGIN_COMMIT, 'for (const each of batch) each.post(each.inFlight.unsent ?? []);'),
  },
  {
    name: 'acknowledge before append',
    file: 'turn/committer.js',
    ...after(BEGIN_COMMIT, 'batch.forEach(acknowledge);'),
  },
  {
    name: 'no deduplication',
    file: 'turn/deduplication.js',
    find: 'mail.known = known;',
    replace: '',
  },
  {
    name: 'a send just committed is never looked up',
    file: 'turn/deduplication.js',
    find: 'activation.state !== undefined && activation.heardAtCommit < commit',
    replace: 'commit > 0',
  },
  {
    name: 'no second look-up after a commit in doubt',
    file: 'activation/load.js',
    find: 'if (activation.generation > 1)',
    replace: 'if (mail.inDoubt) mail.checked = true; else if (activation.generation > 1)',
  },
  {
    name: 'outbox mark past a refused send',
    file: 'messaging/outbox.js',
    ...after('if (!isFinal(error)) {', 'this.#mark(next.unsent); lane.shift();'),
  },
  {
    name: 'a refused send goes to the back of its lane',
    file: 'messaging/outbox.js',
    ...after('if (!isFinal(error)) {', 'lane.push(lane.shift());'),
  },
  {
    name: 'no compare-and-set',
    file: 'turn/committer.js',
    ...after(
      BEGIN_COMMIT,
      'for (const write of writes) if (write.entries.length > 0) write.expected = undefined;',
    ),
  },
  {
    name: 'a cancelled timer stays on the agenda',
    file: 'actor/draft.js',
    ...after(
      'cancelTimers(owner, kind, name) {',
      'for (const { id } of this.state.agenda?.named(owner, kind, name) ?? []) this.cancelled.push(id); return;',
    ),
  },
  {
    name: 'timers are left out of the wake index after a cancel',
    file: 'actor/draft.js',
    find: "this.putTask({ kind: 'timer',",
    replace: "if (this.cancelled.length === 0) this.putTask({ kind: 'timer',",
  },
  {
    name: 'activation forgets the outbox',
    file: 'activation/load.js',
    find: 'unsentOf(address, stored.tasks)',
    replace: '[]',
  },
  {
    name: 'snapshots are not checked',
    file: 'activation/snapshots.js',
    find: '!body.startsWith(header(address, position, text))',
    replace: 'false',
  },
  {
    name: 'entry times follow the wall clock back',
    file: 'turn/turn.js',
    find: 'Math.max(Math.floor(parts.shell.now()), state.time)',
    replace: 'Math.floor(parts.shell.now())',
  },
  {
    name: 'the state graph keeps exited states',
    file: 'actor/state-change.js',
    find: 'exited: without(before, after)',
    replace: 'exited: []',
  },
  {
    name: 'deferred mail of another node is overlooked',
    file: 'messaging/mail-sync.js',
    find: 'strange.length === 0',
    replace: 'true',
  },
];

/** The text of a file with a bug planted in it. It throws if the file has changed so that the bug no longer fits. */
export function plant({ name, file, find, replace }: Mutant, text: string): string {
  const pieces = text.split(find);
  if (pieces.length === 2) return pieces.join(replace);
  throw new Error(
    `The mutant "${name}" no longer applies: ${file} has \`${find}\` ${pieces.length - 1} times, not once.`,
  );
}
