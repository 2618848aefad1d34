import type { ControlReport, Job, Receipt, RepairReport } from '@vertep/runtime';
import { counted, nameOf } from '../parts/format.js';
import { ask, command } from '../server/api.js';
import { ServerError } from '../server/errors.js';

/** Something that an operator does to one item, or to each of a list. */
export interface Operation<Item> {
  verb: string;
  noun: string;
  /** What will happen, for the question that comes first. */
  effect: string;
  cannotBeUndone?: boolean;
  /** Whether its entry keeps a reason. */
  takesReason?: boolean;
  nameOf: (item: Item) => string;
  /** The items of one lane are done in order. By default, each has its own. */
  laneOf?: (item: Item) => string;
  /** What it would do to a single item. If this rejects, it is not offered. */
  preview?: (item: Item) => Promise<string>;
  /** Gives the outcome in words. */
  run: (item: Item, reason?: string) => Promise<string>;
}

/** What names a dead letter. */
export interface LetterName {
  actor: string;
  messageId: string;
}

const onActors = { noun: 'actor', nameOf };

function control(route: string, done: string, already: string): Operation<string>['run'] {
  return async (actor, reason) =>
    (await command<ControlReport>(route, { actor, reason }, { isHarmlessTwice: true })).changed
      ? done
      : already;
}

export const pause: Operation<string> = {
  ...onActors,
  verb: 'Pause',
  effect: 'A paused actor takes no turn. Its mail, timers and jobs wait until it is resumed.',
  takesReason: true,
  run: control('pause', 'Paused', 'Was paused already'),
};

export const resume: Operation<string> = {
  ...onActors,
  verb: 'Resume',
  effect: 'A resumed actor takes all the mail and timers that have waited.',
  takesReason: true,
  run: control('resume', 'Resumed', 'Was not paused'),
};

export const terminate: Operation<string> = {
  ...onActors,
  verb: 'Terminate',
  effect: 'A terminated actor ends where it is, with its timers, children and jobs. Its journal stays.',
  cannotBeUndone: true,
  takesReason: true,
  run: control('terminate', 'Terminated', 'Had ended already'),
};

type Erasure = { entries: number; sentTo: string[] };

const MOST_RECEIVERS = 10;

function receiversOf({ sentTo }: Erasure): string {
  if (sentTo.length === 0) return '';
  const more = sentTo.length > MOST_RECEIVERS ? ` and ${sentTo.length - MOST_RECEIVERS} more` : '';
  return `. What it sent stays with ${sentTo.slice(0, MOST_RECEIVERS).join(', ')}${more}`;
}

export const erase: Operation<string> = {
  ...onActors,
  verb: 'Erase',
  effect:
    'An erased actor loses its journal, state, mail, timers, jobs and dead letters, and takes no more messages.',
  cannotBeUndone: true,
  async preview(actor) {
    const erasure = await ask<Erasure>('erase', { actor, dryRun: true });
    return `${counted(erasure.entries, 'entry', 'entries')} will go${receiversOf(erasure)}.`;
  },
  run: async (actor) => `Erased${receiversOf(await command<Erasure>('erase', { actor }))}`,
};

/** An actor, and the entry to go back to. */
export interface Rewinding {
  actor: string;
  position: number;
}

export const rewind: Operation<Rewinding> = {
  verb: 'Rewind',
  noun: 'actor',
  effect:
    'A rewound actor gets its earlier state in a new entry, and is paused. What it has sent since stays sent.',
  takesReason: true,
  nameOf: ({ actor }) => nameOf(actor),
  async preview({ actor, position }) {
    const report = await ask<ControlReport>('rewind', { actor, position, dryRun: true });
    return `It goes back to entry ${position}, past ${counted(report.position - 1 - position, 'later entry', 'later entries')}.`;
  },
  async run({ actor, position }, reason) {
    await command('rewind', { actor, position, reason });
    return 'Rewound, and paused';
  },
};

export const repair: Operation<string> = {
  ...onActors,
  verb: 'Repair',
  effect: 'A repaired actor runs on from a new entry. Where the store has the values that it had, they win.',
  cannotBeUndone: true,
  async preview(actor) {
    const { differences } = await ask<RepairReport>('repair', { actor, dryRun: true });
    return differences.map(({ position, message }) => `Entry ${position}: ${message}`).join('\n');
  },
  run: async (actor) =>
    (await command<RepairReport>('repair', { actor })).repaired ? 'Repaired' : 'Needed no repair',
};

const onJobs = {
  noun: 'job',
  nameOf: ({ worker, actor }: Job) => (actor ? `${worker}, for ${nameOf(actor)}` : worker),
};

export const retryJob: Operation<Job> = {
  ...onJobs,
  verb: 'Retry',
  effect: 'A retried job runs now, with fresh attempts.',
  async run({ id, actor }) {
    try {
      // The job may have begun since it was listed, and would then be started a second time.
      await command('retry-job', { id, actor, unlessRunning: true });
      return 'Runs again';
    } catch (error) {
      if (error instanceof ServerError && error.code === 'control-refused') return 'Was running already';
      throw error;
    }
  },
};

export const cancelJob: Operation<Job> = {
  ...onJobs,
  verb: 'Cancel',
  effect: 'A cancelled job ends, and an actor that waits for it is told that it failed.',
  cannotBeUndone: true,
  run: ({ id, actor }) => command('cancel-job', { id, actor }).then(() => 'Cancelled'),
};

/** Offers a dead letter's message again. */
export function redriveOne({ actor, messageId }: LetterName): Promise<Receipt> {
  return command('redrive', { actor, messageId });
}

export const redrive: Operation<LetterName> = {
  verb: 'Redrive',
  noun: 'dead letter',
  effect: 'Each message is offered again, oldest first. One that fails again becomes a new dead letter.',
  cannotBeUndone: true,
  nameOf: ({ actor }) => nameOf(actor),
  laneOf: ({ actor }) => actor,
  run: (letter) => redriveOne(letter).then(() => 'Offered again'),
};
