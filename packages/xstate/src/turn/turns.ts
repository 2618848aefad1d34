import { type EngineInput, type EngineState, type EngineTurn, VertepError, messageOf } from '@vertep/core';
import type { Prepared } from '../machine/prepare.js';
import { ROOT } from '../values/marks.js';
import { reviveText } from '../values/revive.js';
import { deliver } from './deliver.js';
import { checkPersisted, moveIn } from './move-in.js';
import { Outcome } from './outcome.js';
import { restore } from './restore.js';
import { Tree } from './tree.js';
import type { Work } from './work.js';

/** A tree takes a few kB and holds a copy of its context, so only the latest so many are kept between turns. */
const MOST_TREES = 10_000;

/** Has XState decide the turns of one machine's actors. */
export class Turns {
  readonly #root: Prepared;
  readonly #machines: ReadonlyMap<string, Prepared>;
  /** The actors that have a tree as their `cache`. */
  readonly #cached: WeakRef<EngineState>[] = [];
  #restored = 0;

  constructor(root: Prepared, machines: ReadonlyMap<string, Prepared>) {
    this.#root = root;
    this.#machines = machines;
  }

  /** Its tree is not kept, since a new context may share objects with the machine, and so with other actors. */
  start(turn: EngineTurn, given: string | undefined): string {
    const tree = new Tree(this.#machines);
    const work = tree.begin(turn);
    const { input, snapshot, enteredAt } = (given === undefined ? {} : decodeGiven(given)) as Given;
    const elapsedMs = turn.time - Number(enteredAt ?? turn.time);
    if (Number.isNaN(elapsedMs) || (enteredAt !== undefined && snapshot === undefined))
      throw new VertepError(
        'invalid-argument',
        '`enteredAt` goes with `snapshot`, and is a Date or milliseconds since 1970',
      );
    if (snapshot !== undefined) checkPersisted(this.#root, snapshot);
    const making = { sessionId: ROOT, src: '', source: this.#root };
    const actor = tree.make(making, this.#root.logic, undefined, { id: turn.address, input, snapshot });
    if (snapshot !== undefined) moveIn(tree, elapsedMs);
    actor.start();
    return finish(tree, work);
  }

  step(turn: EngineTurn, input: EngineInput): string {
    let tree = turn.kept.cache as Tree | undefined;
    let changed;
    if (tree?.position !== turn.position - 1 || tree.machines !== this.#machines) {
      tree = new Tree(this.#machines);
      changed = restore(tree, turn);
      this.#keep(turn.kept, tree);
    }
    const work = tree.begin(turn);
    if (changed) for (const member of changed) work.touch(member);
    tree.position = NaN;
    deliver(tree, input);
    const text = finish(tree, work);
    tree.position = turn.position;
    return text;
  }

  #keep(kept: EngineState, tree: Tree): void {
    if ((kept.cache as Tree | undefined)?.machines !== this.#machines) {
      const slot = this.#restored++ % MOST_TREES;
      const oldest = this.#cached[slot]?.deref();
      if (oldest) oldest.cache = undefined;
      this.#cached[slot] = new WeakRef(kept);
    }
    kept.cache = tree;
  }
}

/** What `spawn` takes for a machine. */
interface Given {
  input?: unknown;
  snapshot?: unknown;
  enteredAt?: Date | number;
}

/** The marks of actors in a snapshot stay as they are, for XState to restore. */
function decodeGiven(text: string): unknown {
  return reviveText(text, { machines: new Map(), refOf: (mark) => mark });
}

/** @throws If the root actor has failed. XState would leave it dead, and here the turn is rolled back instead. */
function finish(tree: Tree, work: Work): string {
  try {
    const { status, error } = tree.root.actor._snapshot;
    if (work.refusal) throw work.refusal;
    if (status === 'error') throw error instanceof Error ? error : new Error(messageOf(error));
    if (status === 'stopped')
      throw new VertepError('invalid-event', 'an event cannot stop the actor; use terminate');
    return new Outcome(tree, work).text();
  } finally {
    tree.work = undefined;
  }
}
