import { MemoryStore, type SearchRow, type Storage } from '@vertep/store';
import { Random } from '../../sim/world/random.js';
import { describeDifference, show } from './answers.js';
import { KEYS, TEXTS, TYPES, addressOf } from './values.js';

/** Something to do to both stores, or to ask of both. It is about this actor, if it is about one. */
export type Operation = (twin: Twin, actor: string) => Promise<unknown>;

/** Which of the two stores a call goes to. */
export type Side = 'real' | 'model';

/** A real store that has done something else than the model. */
export class Difference extends Error {
  /** The name of the call, such as `jobs.list`. */
  readonly call: string;

  constructor(call: string, input: unknown, message: string) {
    super(`For ${call} of ${show(input).slice(0, 600)}, ${message}`);
    this.call = call;
  }
}

/** A real store beside a `MemoryStore`, with the chance and the clock of one run. */
export class Twin {
  real: Storage;
  readonly model: MemoryStore = new MemoryStore();
  readonly random: Random;
  readonly actors: readonly string[];
  /** A place in each store's feed. Both are after the same records. */
  readonly cursors: Record<Side, string>[] = [{ real: '', model: '' }];
  /** The active states after each entry that was made, by its digest. */
  readonly statesAfter: Map<string, string[]> = new Map();
  /** What the model had of an actor at an earlier time of the run. */
  readonly pasts: { atMs: number; generation: number; row: SearchRow }[] = [];
  /** How often each kind of thing has happened. */
  readonly counts: Record<string, number> = {};
  nowMs: number = 1_700_000_000_000;
  readonly #trace: ((line: string) => void) | undefined;
  #serial = 0;

  constructor(real: Storage, seed: number, trace?: (line: string) => void) {
    this.real = real;
    this.random = new Random(seed);
    this.#trace = trace;
    const count = this.random.pick([4, 12, 60]);
    const address = (): string => addressOf(this.random.pick(TYPES), this.random.pick(KEYS));
    this.actors = Array.from(new Set(Array.from({ length: count }, address)));
  }

  /** Makes a call on both stores, and gives the answer. A refusal is an answer too, and gives undefined. */
  async same<Answer>(
    name: string,
    input: unknown,
    call: (store: Storage, side: Side) => Promise<Answer>,
  ): Promise<Answer | undefined> {
    const ask = (side: Side): Promise<Answer | Error> =>
      call(this[side], side).catch((error: Error) => error);
    const answer = await ask('model');
    const [expected, actual] = [show(answer), show(await ask('real'))];
    this.#trace?.(`${name} ${show(input).slice(0, 2000)} -> ${actual.slice(0, 400)}`);
    if (actual !== expected) throw new Difference(name, input, describeDifference(actual, expected));
    if (answer instanceof Error && !('code' in answer)) throw answer;
    this.count('answers');
    return answer instanceof Error ? undefined : answer;
  }

  count(kind: string, times: number = 1): void {
    this.counts[kind] = (this.counts[kind] ?? 0) + times;
  }

  /** A number that this run has not given before. */
  serial(): number {
    return ++this.#serial;
  }

  /** Moves the clock on by one of these, and gives the time. */
  tick(stepsMs: readonly number[] = [0, 0, 1, 7, 0.25]): number {
    return (this.nowMs += this.random.pick(stepsMs));
  }

  text(): string {
    return this.random.pick(TEXTS);
  }

  /** One of the values, or undefined. */
  maybe<const Value>(values: readonly Value[], chance: number = 0.4): Value | undefined {
    return this.random.chance(chance) ? this.random.pick(values) : undefined;
  }

  /** Up to `most` of the values, each at most once. */
  some<Value>(values: readonly Value[], most: number): Value[] {
    const length = values.length > 0 ? this.random.between(0, most) : 0;
    return Array.from(new Set(Array.from({ length }, () => this.random.pick(values))));
  }

  /** An actor, and up to `most` others that can be in one call with it. */
  withNeighbours(actor: string, most: number): string[] {
    const neighbours = this.actors.filter((other) => this.shardOf(other) === this.shardOf(actor));
    return Array.from(new Set([actor, ...this.some(neighbours, most)]));
  }

  shardOf(actor: string): string {
    return String(this.real.shardIndex(actor));
  }
}
