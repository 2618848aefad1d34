import { activeStates } from '@vertep/core';
import { type StateChange, codeUnitAt } from '@vertep/store';
import type { Draft } from './draft.js';

const BASE64URL = Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_', (c) =>
  c.charCodeAt(0),
);

/**
 * A 64-bit hash in two multiply-and-rotate lanes. It guards against accidents, not attackers, and runs on every
 * turn, where SHA-256 would cost more than the macrostep. It is part of the stored format.
 */
class Digest {
  #low = 0x811c9dc5 | 0;
  #high = 0x27d4eb2f;

  add(text: string | undefined): this {
    const length = text?.length ?? -1;
    this.#mix(length);
    for (let i = 0; i < length; i++) this.#mix(codeUnitAt(text!, i));
    return this;
  }

  addAll(texts: readonly string[]): void {
    this.#mix(texts.length);
    for (const text of texts) this.add(text);
  }

  #mix(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1);
    const high = Math.imul(this.#high + word + (low >>> 16), 0x85ebca77);
    this.#low = (low << 13) | (low >>> 19);
    this.#high = (high << 17) | (high >>> 15);
  }

  finish(): string {
    this.#mix(this.#high);
    this.#mix(this.#low);
    const a = this.#low;
    const b = this.#high;
    const at = (bits: number): number => BASE64URL[bits & 63]!;
    // prettier-ignore
    return String.fromCharCode(
      at(a), at(a >>> 6), at(a >>> 12), at(a >>> 18), at(a >>> 24),
      at(b), at(b >>> 6), at(b >>> 12), at(b >>> 18), at(b >>> 24),
      at(((a >>> 30) << 4) | ((b >>> 30) << 2)),
    );
  }
}

/** Covers the configuration, the sends, the timers and the state change, but not data that the turn left alone. */
export function digestOf(draft: Draft, change: StateChange | undefined): string {
  const digest = new Digest();
  digest.addAll(draft.state.shownStates);
  if (draft.touched) {
    for (const { path, machine, session } of draft.touched)
      digest.add(path).addAll(activeStates(machine, session));
  }
  for (const { to, name, payload, sendId } of draft.sends) digest.add(to).add(name).add(payload).add(sendId);
  for (const { id, name, dueAtMs } of draft.timers) digest.add(id).add(name).add(String(dueAtMs));
  digest.addAll(draft.cancelled);
  if (change) {
    for (const [name, value] of change.variables) {
      digest
        .add(name)
        .add(typeof value)
        .add(String(value instanceof Date ? +value : value));
    }
  }
  return digest.finish();
}

/** The digest of a text. */
export function digestOfText(text: string): string {
  return new Digest().add(text).finish();
}
