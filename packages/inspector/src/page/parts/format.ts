const UNITS: [name: string, ms: number][] = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
];

/** A time as a distance from now, such as `3 min ago` or `in 2 h`. */
export function fromNow(timeMs: number): string {
  const aheadMs = timeMs - Date.now();
  const unit = UNITS.find(([, ms]) => Math.abs(aheadMs) >= ms);
  if (!unit) return 'now';
  const amount = `${Math.round(Math.abs(aheadMs) / unit[1])} ${unit[0]}`;
  return aheadMs > 0 ? `in ${amount}` : `${amount} ago`;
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

/** A number of things. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
