import type { Task } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import type { PendingWrite } from '../turn/pending-write.js';

const PARKED = 'parked/';
const RELEASED = 'released/';

/** Whether a task says that an entry may have ended the deferral of some mail. */
export function isRelease({ kind, id }: Task): boolean {
  return kind === 'work' && id.startsWith(RELEASED);
}

/**
 * Keeps an activation from running past stored mail that it does not hold.
 *
 * Storing mail moves no head, so compare-and-set does not tell one activation what another has stored, or what a
 * commit stored that seemed to fail. Mail that is due shows in the wake index. Deferred mail does not, so two
 * small tasks stand for it, however much of it there is:
 *
 * - A write that defers mail and has no entry leaves a *stamp*. An activation looks for strange stamps before it
 *   gives a turn to mail that could have been deferred.
 * - An entry that may end a deferral leaves a *release* in the wake index, until all that it freed has had its turn.
 */
export class MailSync {
  readonly #activation: Activation;
  /** The stamps whose mail it holds, and which its next entry or stamp replaces. */
  readonly #stamps = new Set<string>();
  /** Begins the stamps that it has made since it was loaded. They may be read before their commit is heard of. */
  #own: { prefix: string; generation: number; count: number } | undefined;
  /** The strange stamps whose mail the next load will bring. */
  #unloaded: string[] = [];
  #release: string | undefined;
  readonly #toRetire = new Set<string>();
  #lookingIn: number | undefined;

  constructor(activation: Activation) {
    this.#activation = activation;
  }

  /** Looks for stored mail that should go before what it holds. The actor's turns go on when it is done. */
  look(): void {
    const activation = this.#activation;
    const { parts, generation } = activation;
    if (this.#lookingIn === generation) return;
    this.#lookingIn = generation;
    const { arrivals } = activation;
    const due = activation.announced > activation.syncedArrivals;
    // Due mail first. If another node defers some of it meanwhile, that leaves a stamp for the second read.
    const thenStamps = (): unknown => activation.generation === generation && this.#holdsAllDeferred();
    parts.work.run(
      (due ? parts.wake.syncMail().then(thenStamps) : this.#holdsAllDeferred()).then(
        () => {
          if (activation.generation !== generation) return;
          this.#lookingIn = undefined;
          activation.syncedArrivals = arrivals;
          activation.pump();
        },
        (error: unknown) => activation.generation === generation && activation.storageFailed(error),
      ),
    );
  }

  /** If it does not, it is loaded again, since only the store knows the order. */
  async #holdsAllDeferred(): Promise<boolean> {
    const activation = this.#activation;
    const { parts, address, generation, state } = activation;
    if (!state!.children && parts.registry.deferrable(state!).length === 0) return true;
    const tasks = await parts.storage.tasks(address, 'work');
    if (activation.generation !== generation) return false;
    const own = this.#own?.generation === generation ? this.#own.prefix : undefined;
    const strange = tasks.filter(
      ({ id }) => id.startsWith(PARKED) && !this.#stamps.has(id) && !(own && id.startsWith(own)),
    );
    if (strange.length === 0) return true;
    this.#unloaded = strange.map(({ id }) => id);
    activation.reload(0);
    return false;
  }

  /** A load has ended, which began after every stamp that was seen so far. */
  loaded(): void {
    for (const id of this.#unloaded.splice(0)) this.#stamps.add(id);
    for (const id of this.#toRetire) this.retire(id);
    this.#toRetire.clear();
  }

  /** Adds to a write that is about to be committed. */
  stamp(write: PendingWrite): void {
    if (write.entries.length === 0 && !write.defers) return;
    write.replacedStamps = Array.from(this.#stamps);
    for (const id of this.#stamps) write.removeTask('work', id);
    if (write.entries.length > 0) return;
    const { parts, generation } = this.#activation;
    if (this.#own?.generation !== generation)
      this.#own = { prefix: `${PARKED}${parts.newId()}/`, generation, count: 0 };
    write.stamp = this.#own.prefix + String(this.#own.count++);
    write.putTask({ kind: 'work', id: write.stamp, dueAtMs: null, body: '{}' });
  }

  committed({ stamp, replacedStamps = [] }: PendingWrite): void {
    for (const id of replacedStamps) this.#stamps.delete(id);
    if (stamp !== undefined) this.#stamps.add(stamp);
  }

  /** The entry that was just added to this write may have ended a deferral. */
  release(write: PendingWrite): void {
    const { position, time } = this.#activation.state!;
    if (this.#release !== undefined) write.removeTask('work', this.#release);
    this.#release = RELEASED + String(position);
    write.putTask({ kind: 'work', id: this.#release, dueAtMs: time, body: '{}' });
  }

  /** Takes a release out of the wake index, if nothing that it freed still waits. Otherwise a later scan will. */
  retire(id: string): void {
    const activation = this.#activation;
    const { parts, generation, state } = activation;
    if (!state || state.position < Number(id.slice(RELEASED.length))) return;
    parts.work.run(
      this.#holdsAllDeferred().then(
        (holdsAll) => {
          // By the next scan it may have been deactivated, and would then find the same stamps strange again.
          if (!holdsAll || activation.generation !== generation) return void this.#toRetire.add(id);
          if (activation.mailStale || activation.mailbox.holdsFreedMail(state)) return;
          activation.write().removeTask('work', id);
          parts.committer.eventually(activation);
        },
        (error: unknown) => activation.generation === generation && activation.storageFailed(error),
      ),
    );
  }
}
