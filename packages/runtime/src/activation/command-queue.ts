import { LimitError, type Limits } from '@vertep/core';
import { ChartNotLoaded } from '../actor/state/on-first-use.js';
import type { ActorState } from '../actor/state/state.js';
import type { Commits } from './commits.js';
import type { Context } from './context.js';
import { journal } from './journal.js';
import type { Setback } from './turns.js';
import type { Command } from './write.js';

/** The commands that wait to run on an actor, such as a pause or a migration. They go ahead of its mail. */
export class CommandQueue {
  /** Unset while there is none, as for most actors. */
  #waiting: Command[] | undefined;

  get isEmpty(): boolean {
    return !this.#waiting;
  }

  /** Adds a command, or rejects it if too many wait. */
  add(command: Command, { waitingMessages }: Limits): void {
    if ((this.#waiting ??= []).length < waitingMessages) this.#waiting.push(command);
    else
      command.reject(
        new LimitError('waitingMessages', `The actor already has ${waitingMessages} commands waiting.`),
      );
  }

  /** Their commit has failed, so they run again, before the others. */
  putBack(commands: readonly Command[]): void {
    if (commands.length > 0) this.#waiting = [...commands, ...(this.#waiting ?? [])];
  }

  rejectAll(error: unknown): void {
    const commands = this.#waiting ?? [];
    this.#waiting = undefined;
    for (const command of commands) command.reject(error);
  }

  /** @returns A setback if the command failed after it had begun to change the state. */
  runNext(context: Context, state: ActorState, commits: Commits, nowMs: number): true | Setback {
    const command = this.#waiting!.shift()!;
    let planned;
    try {
      planned = command.plan(state);
      if (planned) journal({ context, state, write: commits.write(), nowMs }, planned);
      if (commits.isClean) command.resolve();
      else commits.write().addCommand(command);
      return true;
    } catch (error) {
      const ready = error instanceof ChartNotLoaded ? error.loaded : undefined;
      if (ready) this.#waiting!.unshift(command);
      else command.reject(error);
      return !planned || { afterMs: 0, ready };
    } finally {
      if (this.#waiting!.length === 0) this.#waiting = undefined;
    }
  }
}
