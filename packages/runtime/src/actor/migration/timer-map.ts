import { type Chart, didYouMean, statesOf } from '@vertep/core';
import { MigrateError } from '../../common/errors.js';
import type { AgendaItem } from '../state/agenda.js';
import type { Migration, Move } from './migration.js';
import { handles, signatureOf } from './tree.js';
import { AfterTimers, isAfter } from './after-timers.js';
import { type ChartTimer, type Reminder, actionsOf, isPositional, timersOf } from './chart-timers.js';

/** A timer that only the new chart has. A migrated actor gets it when it next does what sets it. */
export interface NewTimer {
  /** The state that sets it. */
  state: string;
  event: string;
  /** The delay, period or cron expression, as the chart has it. */
  delay: string;
}

/** What a timer, or a send that waits, has that a chart may know it by. */
interface Pending {
  event: string;
  sendId: string | undefined;
  reminder: Reminder | undefined;
  toSelf: boolean;
}

/** What becomes of the old chart's timers, reminders and sends to itself under the new one. */
export class TimerMap {
  readonly #migration: Migration;
  readonly #from: Chart;
  readonly #to: Chart;
  readonly #olds: ChartTimer[];
  readonly #nexts: ChartTimer[];
  readonly #afters: AfterTimers;

  constructor(migration: Migration, from: Chart, to: Chart) {
    this.#migration = migration;
    this.#from = from;
    this.#to = to;
    this.#olds = timersOf(from);
    this.#nexts = timersOf(to);
    this.#afters = new AfterTimers(migration, to, this.#olds, this.#nexts);
  }

  get newTimers(): NewTimer[] {
    return Array.from(this.#afters.newcomers, ({ stateId, event, delay }) => ({
      state: stateId,
      event,
      delay,
    }));
  }

  /** Throws if, for one of these moves, it is unclear what becomes of a timer that may be pending. */
  check(moves: readonly Move[]): void {
    this.#checkNames();
    const reachable = new Set<string>();
    for (const move of moves) {
      for (const stateId of move.before) {
        reachable.add(stateId);
        for (const old of this.#afters.of(stateId)) this.#followAfter(old, move);
      }
    }
    for (const old of this.#olds) if (!isAfter(old) && reachable.has(old.stateId)) this.#followName(old);
  }

  /** An item of an actor's agenda under the new chart, or undefined if it is dropped. */
  carry(item: AgendaItem, move: Move): AgendaItem | undefined {
    const { owner, action, message } = item;
    const toSelf = action.kind === 'deliver' ? action.path === '' : action.kind === 'remind' && owner === '';
    if (message.platform || message.answers !== undefined || (owner !== '' && !toSelf)) return item;
    const reminder = action.kind === 'remind' ? action : undefined;
    const sendId = owner === '' ? message.sendId : undefined;
    const next = this.#follow({ event: message.name, sendId, reminder, toSelf }, move);
    if (!next) return undefined;
    const renamed = { ...message, name: next.event, sendId: owner === '' ? next.sendId : message.sendId };
    return { ...item, action: next.reminder ?? action, message: renamed };
  }

  #follow(pending: Pending, move: Move): Pending | null {
    const { event, toSelf } = pending;
    const after = move.before.flatMap((id) => this.#afters.of(id)).find((old) => old.event === event);
    if (after && toSelf) return this.#followAfter(after, move);
    const next = this.#followName(pending);
    if (!next || !toSelf) return next;
    const home = this.#nexts.find((timer) => isAfter(timer) && timer.event === next.event)?.stateId;
    if (this.#mapped(event) === undefined) {
      if (home !== undefined) throw this.#unclear(event, `it would be taken for an \`after\` of ${home}`);
      if (handles(this.#from, event, move.before) && !handles(this.#to, next.event, move.after))
        throw this.#unclear(event, 'no state that is active afterwards handles it', [event]);
    } else if (home !== undefined && !move.after.includes(home)) {
      throw this.#unclear(event, `${next.event} belongs to ${home}, which is not active afterwards`);
    }
    return next;
  }

  #followAfter(old: ChartTimer, move: Move): Pending | null {
    const fate = this.#afters.fateOf(old, move);
    if ('heir' in fate) return fate.heir;
    const describe = ({ event, delay, stateId }: ChartTimer): string => `${event} (${delay} in ${stateId})`;
    throw this.#unclear(
      old.event,
      `it waits ${old.delay} in ${old.stateId}, and may have become ${fate.candidates.slice(0, 5).map(describe).join(' or ')}`,
      fate.candidates.map(({ event }) => event),
    );
  }

  /** What has a name of its author's choosing is known by that name. */
  #followName(pending: Pending): Pending | null {
    const mapped = this.#mapped(pending.event);
    if (mapped === null) return null;
    const named = { ...pending, event: mapped ?? pending.event };
    const next = pending.reminder
      ? this.#followReminder(named, pending.reminder, mapped !== undefined)
      : { ...named, sendId: this.#sendIdFor(pending, named.event) };
    if (
      mapped === undefined &&
      next.toSelf &&
      handles(this.#from, pending.event) &&
      !handles(this.#to, next.event)
    )
      throw this.#unclear(pending.event, 'the new chart does not handle it');
    return next;
  }

  /** The id by which the new chart cancels a timer. */
  #sendIdFor({ event, sendId }: Pending, nextEvent: string): string | undefined {
    const isWritten = this.#olds.some((old) => old.event === event && old.sendId === sendId);
    const ids = new Set(this.#nexts.filter((next) => next.event === nextEvent).map((next) => next.sendId));
    if (isPositional(nextEvent) && ids.has(nextEvent)) return nextEvent;
    if (!isWritten || ids.size === 0 || ids.has(sendId)) return sendId;
    // An id that the old chart gave to another timer of this event is still that one's.
    for (const old of this.#olds) if (old.event === event) ids.delete(old.sendId);
    if (ids.size <= 1) return [...ids][0] ?? sendId;
    if (this.#mapped(event) !== undefined) return sendId;
    throw this.#unclear(event, `the new chart sends it under the ids ${[...ids].join(' and ')}`, [event]);
  }

  /** A reminder goes on as the new chart would set it, under its name or else for its event. */
  #followReminder(pending: Pending, reminder: Reminder, isMapped: boolean): Pending {
    const nexts = this.#nexts.filter((next) => next.reminder);
    const named = nexts.filter((next) => next.reminder!.name === reminder.name);
    const isNewName = ({ reminder: other }: ChartTimer): boolean =>
      !this.#olds.some((old) => old.reminder?.name === other!.name);
    const sameEvent = ({ event }: ChartTimer): boolean => event === pending.event;
    const found = named.length > 0 ? named : nexts.filter((next) => sameEvent(next) && isNewName(next));
    const heirs = isMapped || found.some(sameEvent) ? found.filter(sameEvent) : found;
    const ways = new Set(heirs.map((heir) => signatureOf([heir.event, heir.reminder])));
    if (ways.has(signatureOf([pending.event, reminder]))) return pending;
    if (ways.size === 1) return heirs[0]!;
    const wasSet = this.#olds.some((old) => old.reminder?.name === reminder.name);
    if (isMapped || (ways.size === 0 && !wasSet)) return pending;
    const how = ways.size === 0 ? 'never sets' : 'sets in several ways';
    throw this.#unclear(pending.event, `the new chart ${how} its reminder ${reminder.name}`, [pending.event]);
  }

  #mapped(event: string): string | null | undefined {
    const { mapTimers = {} } = this.#migration;
    return Object.hasOwn(mapTimers, event) ? mapTimers[event] : undefined;
  }

  /** A misspelt name in `mapTimers` would leave a timer as it is, or turn it into a dead letter. */
  #checkNames(): void {
    const { iri, mapTimers = {} } = this.#migration;
    const sends = Array.from(statesOf(this.#from), actionsOf)
      .flat()
      .filter((action) => action.kind === 'send');
    const mayBeSent = (name: string): boolean =>
      isPositional(name) || sends.some(({ event, eventExpr }) => event === name || eventExpr !== undefined);
    for (const [name, next] of Object.entries(mapTimers)) {
      const refuse = (stray: string, chart: string, timers: ChartTimer[]): never => {
        const hint =
          didYouMean(
            stray,
            timers.map(({ event }) => event),
          ) || '.';
        throw new MigrateError(
          'invalid-migration',
          `mapTimers of ${iri} names ${stray}, which the ${chart} chart neither sends nor handles${hint}`,
        );
      };
      const knows = (chart: Chart, timers: ChartTimer[], event: string): boolean =>
        timers.some((timer) => timer.event === event) || handles(chart, event);
      if (!knows(this.#from, this.#olds, name) && !mayBeSent(name)) refuse(name, 'old', this.#olds);
      if (next !== null && next !== name && !knows(this.#to, this.#nexts, next))
        refuse(next, 'new', this.#nexts);
    }
  }

  #unclear(event: string, why: string, [likely = 'another.event']: string[] = []): MigrateError {
    return new MigrateError(
      'unclear-timer',
      `The migration ${this.#migration.iri} cannot tell what becomes of a pending ${event}: ${why}. ` +
        `Say so in mapTimers: { '${event}': '${likely}' } keeps its due time, and { '${event}': null } drops it.`,
    );
  }
}
