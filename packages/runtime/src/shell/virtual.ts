import { VertepError } from '@vertep/core';
import TinyQueue from 'tinyqueue';

interface VirtualTimer {
  dueAtMs: number;
  order: number;
  callback: (() => void) | undefined;
}

const byDueTime = (a: VirtualTimer, b: VirtualTimer): number => a.dueAtMs - b.dueAtMs || a.order - b.order;

/** Gives back a finite number of milliseconds, and refuses any other value by name. */
export function finite(name: string, ms: number): number {
  if (Number.isFinite(ms)) return ms;
  throw new VertepError(
    'invalid-argument',
    `${name} must be a finite number of milliseconds, not ${String(ms)}.`,
  );
}

/** The clock of `Shell.virtualTime`. */
export class VirtualClock {
  #wallMs: number;
  #elapsedMs = 0;
  #order = 0;
  readonly #foreground = new TinyQueue<VirtualTimer>([], byDueTime);
  readonly #background = new TinyQueue<VirtualTimer>([], byDueTime);

  constructor(startMs: number) {
    this.#wallMs = finite('startMs', startMs);
  }

  /** The present time, in milliseconds since the epoch. */
  now(): number {
    return Math.floor(this.#wallMs);
  }

  /** Jumps, as downtime does: what fell due on the way runs at the new time. A negative span sets the clock back. */
  advance(ms: number): void {
    this.#wallMs += finite('ms', ms);
    this.#elapsedMs += Math.max(0, ms);
    const due: VirtualTimer[] = [];
    for (const timers of [this.#foreground, this.#background]) {
      while ((timers.peek()?.dueAtMs ?? Infinity) <= this.#elapsedMs) due.push(timers.pop()!);
    }
    for (const timer of due) timer.callback?.();
  }

  /** How long until the next timer that is not housekeeping, or Infinity. */
  untilNextMs(): number {
    while (this.#foreground.length > 0 && !this.#foreground.peek()!.callback) this.#foreground.pop();
    return (this.#foreground.peek()?.dueAtMs ?? Infinity) - this.#elapsedMs;
  }

  /** As `Shell.setTimer`. */
  setTimer(delayMs: number, callback: () => void, options?: { background?: boolean }): () => void {
    const timer: VirtualTimer = {
      dueAtMs: this.#elapsedMs + Math.max(0, delayMs),
      order: this.#order++,
      callback,
    };
    (options?.background ? this.#background : this.#foreground).push(timer);
    return () => (timer.callback = undefined);
  }
}
