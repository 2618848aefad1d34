import { type EngineTurn, VertepError, encodeTree, messageOf } from '@vertep/core';
import { INERT, actorClassOf } from '../machine/actor-class.js';
import { describeOrigin, originOf } from '../machine/custom-actions.js';
import type { Fields, XActor, XActorClass, XEvent, XLogic, XTransition } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import { messageOfEvent } from '../values/events.js';
import { ROOT, type StoredRef, storedRef } from '../values/marks.js';
import { storedFields } from '../values/stored-form.js';
import { Member } from './member.js';
import { STAND_INS } from './stand-ins.js';
import { System } from './system.js';
import { TimerIds } from './timer-ids.js';
import { Work } from './work.js';

const MOST_UNRECEIVED_EVENTS = 10_000;

/** Who an actor is that the tree makes itself. One with no `source` is only the ref of an actor that has gone. */
interface Making {
  sessionId: string;
  src: string;
  source: Member['source'] | undefined;
}

/** The XState actors of one durable actor. They run only during its turns, and all that they do is noted for the entry. */
export class Tree extends System {
  readonly machines: ReadonlyMap<string, Prepared>;
  readonly members = new Map<string, Member>();
  /** The children that have a chart or a job. */
  byPath: Map<string, Member> | undefined;
  root!: Member;
  count = 0;
  /** The entry that its actors are up to date with. */
  position = NaN;
  /** What the present turn has done. While there is none, or the tree is being rebuilt, it is undefined. */
  work: Work | undefined;
  readonly #Actor: XActorClass;
  #making: Making | undefined;
  #isBuilt = false;

  constructor(machines: ReadonlyMap<string, Prepared>) {
    super();
    this.machines = machines;
    this.#Actor = actorClassOf(machines.get('')!.logic);
  }

  begin(turn: EngineTurn): Work {
    this.#isBuilt = true;
    return (this.work = new Work(turn));
  }

  /** Constructs an actor. `logic` gives it its first snapshot. */
  make(making: Making, logic: XLogic, parent: Member | undefined, options: Fields): XActor {
    this.#making = making;
    const actor = new this.#Actor(logic, { ...options, parent: parent?.actor ?? { system: this } });
    actor.logic = making.source ? logicOf(making.source) : INERT;
    return actor;
  }

  memberOf(actor: XActor): Member | undefined {
    const member = this.members.get(actor.sessionId);
    return member?.actor === actor ? member : undefined;
  }

  refOf({ id, sessionId }: StoredRef): XActor {
    const member = this.members.get(sessionId);
    if (member) return member.actor;
    return this.bury(this.make({ sessionId, src: '', source: undefined }, INERT, undefined, { id }));
  }

  /** Leaves an actor that has been removed as a restart would give it back: stopped, and with no snapshot to read. */
  bury(actor: XActor): XActor {
    actor._stopProcedure();
    actor._stop();
    const get = (): never =>
      this.refuse(
        `the snapshot of \`${actor.id}\` was read after the actor had been removed; keep what you need in context`,
      );
    const fields = { context: { get }, value: { get }, output: { get }, matches: { get }, hasTag: { get } };
    actor._snapshot = Object.defineProperties({ status: 'stopped' as const }, fields);
    return actor;
  }

  refuse(message: string): never {
    const error = new VertepError('not-durable', message);
    if (this.work) this.work.refusal ??= error;
    throw error;
  }

  /** Refuses the turn if something cannot be stored. */
  storing<Result>(what: () => string, store: () => Result): Result {
    try {
      return store();
    } catch (error) {
      return this.refuse(`in ${what()}: ${messageOf(error)}`);
    }
  }

  _bookId(): string {
    return this.#making?.sessionId ?? `x:${this.#newNumber()}`;
  }

  _relay(source: XActor | undefined, target: XActor, event: XEvent): void {
    if (!this.work) {
      if (!this.#isBuilt) return;
      this.refuse(
        `${event.type} was sent to \`${target.id}\` after its turn; send it from an action or a fromCallback`,
      );
    }
    if (target.system !== this)
      this.storing(
        () => `a send of ${event.type}`,
        () => storedRef(target),
      );
    if (source) this.changed(source);
    // A reducer tells of no microsteps, and can be part of a cycle all the same.
    if (target !== this.root.actor && this.memberOf(target)?.source.kind === 'reducer') this.tookMicrostep();
    if (!this.work.refusal) target._send(event);
  }

  schedule(source: XActor, target: XActor, event: XEvent, delay: number, id: unknown): void {
    const member = this.memberOf(source)!;
    const stored = id === undefined ? [] : [this.timersOf(member).set(id as string, () => this.#newNumber())];
    const text = this.storing(
      () => `the delayed event ${event.type}`,
      () => {
        const { name, data } = messageOfEvent(
          event,
          target === source ? undefined : storedRef(target).sessionId,
        );
        return encodeTree(['timer', name, data, delay > 0 ? delay : 0, ...stored]);
      },
    );
    this.work!.steps.push([member, text]);
  }

  cancel(source: XActor, id: unknown): void {
    const member = this.memberOf(source)!;
    const stored = member.timers && this.timersOf(member).cancel(id as string);
    if (stored !== undefined) this.work!.steps.push([member, encodeTree(['cancel', stored])]);
  }

  /** The ids of a member's timers, which are about to change. */
  timersOf(member: Member): TimerIds {
    member.isMemoStale = true;
    this.work?.touch(member);
    return (member.timers ??= new TimerIds());
  }

  took(self: XActor, transition: XTransition): void {
    const member = self === this.root.actor ? this.root : this.memberOf(self)!;
    this.work!.steps.push([member, String((member.source as Prepared).indexes.get(transition))]);
  }

  keepForCallback(self: XActor, event: XEvent): void {
    const member = this.memberOf(self)!;
    const stored = this.storing(
      () => `a send to \`${self.id}\``,
      () => storedFields(event, undefined),
    );
    if ((member.inbox ??= []).push(stored) > MOST_UNRECEIVED_EVENTS)
      this.refuse(
        `${MOST_UNRECEIVED_EVENTS} events wait for the callback \`${self.id}\`; does it call \`receive\`?`,
      );
  }

  protected changed(actor: XActor): void {
    const member = actor === this.root.actor ? this.root : this.memberOf(actor);
    if (member) this.work?.touch(member);
  }

  protected tookMicrostep(): void {
    const work = this.work!;
    const most = work.turn.mostMicrosteps;
    if (++work.microsteps > most)
      this.refuse(`the machine took more than ${most} microsteps; end the cycle, or raise limits.microsteps`);
  }

  protected created(actor: XActor): void {
    const making = this.#making;
    this.#making = undefined;
    if (!making) Object.setPrototypeOf(actor, this.#Actor.prototype as object);
    else if (!making.source) return;
    const parent = actor.sessionId === ROOT ? undefined : this.memberOf(actor._parent!);
    const { src, source } = making ?? this.#sourceOf(actor, parent!);
    const member = new Member(actor, parent, src, source!);
    actor._parent = parent?.actor;
    if (!making) actor.logic = logicOf(source!);
    if (!parent) this.root = member;
    this.members.set(actor.sessionId, member);
    this.work?.touch(member);
    this.#divert(member);
  }

  #sourceOf({ src: given, id }: XActor, parent: Member): Omit<Making, 'sessionId'> {
    const { sources, srcOf } = parent.source as Prepared;
    const src = typeof given === 'string' ? given : srcOf.get(given);
    if (src !== undefined) return { src, source: sources.get(src) };
    return this.refuse(
      `\`${parent.actor.id}\` spawns \`${id}\` from logic that has no name, so it could not be found after a restart; ` +
        'add that logic to `actors` of setup',
    );
  }

  /** Has what an actor does to the world wait for the commit. */
  #divert(member: Member): void {
    const scope = member.actor._actorScope;
    const { actionExecutor, stopChild } = scope;
    scope.actionExecutor = (action) => {
      const origin = originOf(action.exec);
      const exec = (): void =>
        this.storing(
          () => describeOrigin(origin!),
          () => this.work!.call(member, origin!, action),
        );
      actionExecutor(origin ? { ...action, exec } : action);
    };
    scope.stopChild = (child) => {
      if (child.system !== this || this.memberOf(child)) stopChild(child);
    };
    scope.logger = (...values) => this.work!.log(values);
    scope.emit = (event) => {
      if (!member.parent)
        this.storing(
          () => `the emitted event ${event.type}`,
          () => this.work!.emit(event),
        );
    };
  }

  #newNumber(): number {
    this.root.isMemoStale = true;
    this.work!.touch(this.root);
    return ++this.count;
  }
}

function logicOf(source: Member['source']): XLogic {
  return source.kind === 'machine' || source.kind === 'reducer' ? source.logic : STAND_INS[source.kind];
}
