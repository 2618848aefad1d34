const UNITS: [name: string, ms: number][] = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
];

/** A time as a distance from now, such as `3 min ago` or `in 2 h`. */
export function fromNow(timeMs: number): string {
  const aheadMs = timeMs - Date.now();
  if (Math.abs(aheadMs) < 1000) return 'now';
  return aheadMs > 0 ? `in ${span(aheadMs)}` : `${span(-aheadMs)} ago`;
}

/** A length of time in its largest unit, such as `3 min`. */
export function span(ms: number): string {
  const [name, unitMs] = UNITS.find(([, each]) => ms >= each) ?? UNITS.at(-1)!;
  return `${Math.round(ms / unitMs)} ${name}`;
}

/** A time in the reader's zone, as `2030-01-31 12:00:00.000`. */
export function localTime(timeMs: number): string {
  const shifted = new Date(timeMs - new Date(timeMs).getTimezoneOffset() * 60_000);
  return Number.isNaN(shifted.getTime())
    ? String(timeMs)
    : shifted.toISOString().replace('T', ' ').slice(0, -1);
}

/** The last part of an IRI, which is what people call a type. */
export function lastPart(iri: string): string {
  return /[^/#:]+$/.exec(iri)?.[0] ?? iri;
}

/** The type and the key in an actor's address. */
export function identityOf(actor: string): { type: string; key: string } {
  const slash = actor.lastIndexOf('/');
  // Unlike decodeURIComponent, this does not throw on a link that was mistyped.
  const key = new URLSearchParams(`key=${actor.slice(slash + 1)}`).get('key') ?? '';
  return { type: actor.slice(0, slash), key };
}

/** What people call an actor, such as `order / 42`. */
export function nameOf(actor: string): string {
  const { type, key } = identityOf(actor);
  return `${lastPart(type)} / ${key}`;
}

/** A count. One that stopped at `most` ends in a plus. */
export function figure(count: number, most = Infinity): string {
  return count >= most ? `${most.toLocaleString('en')}+` : count.toLocaleString('en');
}

/** A number of things. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${figure(count)} ${count === 1 ? one : many}`;
}

/** The spans of time that a filter offers, in milliseconds. */
export const SPANS_MS: readonly number[] = [
  60_000,
  600_000,
  3_600_000,
  86_400_000,
  7 * 86_400_000,
  30 * 86_400_000,
];
