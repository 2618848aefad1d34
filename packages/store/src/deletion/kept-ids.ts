/** The message ids of consecutive entries that are gone. They differ only in a number at their end, which counts up. */
export interface KeptIds {
  /** As `splitId` gives it. A store that lists its kept ids may give `!` and the stem's `addressHash` in its place. */
  stem: string;
  /** The number of the last id. */
  last: number;
  count: number;
  /** The position that the last id had. */
  position: number;
  /** When they may be forgotten. Null means never. */
  untilMs: number | null;
}

/** A node ends its own name with a tilde, and counts the ids that it makes up in base 36. */
const MADE_UP_ID = /^([\w-]{11,}~\.)([0-9a-z]{5,10})$/;
const DECIMAL_END = /(?:[1-9]\d{0,14}|0)$/;

/** Whether a node made an id up, for a message that came with none. */
export function isMadeUpId(messageId: string): boolean {
  return MADE_UP_ID.test(messageId);
}

/** An id as a stem and a number. No two ids give the same pair. */
export function splitId(messageId: string): [stem: string, number: number] {
  const madeUp = MADE_UP_ID.exec(messageId);
  if (madeUp) return [`${madeUp[2]!.length.toString(36)}${madeUp[1]!}`, Number.parseInt(madeUp[2]!, 36)];
  const digits = DECIMAL_END.exec(messageId.slice(-15))?.[0];
  return digits ? [`#${messageId.slice(0, -digits.length)}`, Number(digits)] : [`=${messageId}`, 0];
}

/** The position that an id had, given its number and the first run of its stem that ends at or after that. */
export function keptPosition(run: KeptIds | undefined, number: number): number | undefined {
  return run && run.last - run.count < number ? run.position - (run.last - number) : undefined;
}
