import type { Scalar, StateChange } from '@vertep/store';

/** JSON has no date, BigInt, NaN, infinity or negative zero. */
type StoredScalar =
  number | boolean | string | { date: number | null } | { number: string } | { bigint: string };
type Profile = Pick<StateChange, 'identity' | 'status' | 'kept'> & { version?: string | true | undefined };
/** A 0 after the variables stands for `isPartial`. */
type StoredChange = [
  variables: ([string, StoredScalar | null] | 0)[],
  entered?: readonly string[],
  exited?: readonly string[],
  profile?: Profile,
];

function store(value: Scalar): StoredScalar {
  if (typeof value === 'object') return { date: value.getTime() };
  if (typeof value === 'bigint') return { bigint: String(value) };
  if (typeof value !== 'number') return value;
  if (Object.is(value, -0)) return { number: '-0' };
  return Number.isFinite(value) ? value : { number: String(value) };
}

/** Its JSON is its text, which costs a fraction of a call of `JSON.stringify`. */
function isPlainNumber(value: Scalar): value is number {
  return typeof value === 'number' && Number.isFinite(value) && !Object.is(value, -0);
}

const NEEDS_NO_ESCAPE = /^[\w$]*$/;

function variablesJson({ variables, isPartial }: StateChange): string {
  let json = '';
  for (const [name, value] of variables) {
    const key = NEEDS_NO_ESCAPE.test(name) ? `"${name}"` : JSON.stringify(name);
    json += `${json && ','}[${key},${value === null ? 'null' : encodeScalar(value)}]`;
  }
  return isPartial ? `[${json}${json && ','}0]` : `[${json}]`;
}

function restore(value: StoredScalar): Scalar {
  if (typeof value !== 'object') return value;
  if ('bigint' in value) return BigInt(value.bigint);
  return 'date' in value ? new Date(value.date ?? NaN) : Number(value.number);
}

/** A variable's value as JSON. */
export function encodeScalar(value: Scalar): string {
  return isPlainNumber(value) ? String(value) : JSON.stringify(store(value));
}

/** Undoes `encodeScalar`. */
export function decodeScalar(json: string): Scalar {
  return restore(JSON.parse(json) as StoredScalar);
}

/** A state change as JSON, or null if it changes nothing. The version is left out if it is the entry's. */
export function encodeChange(change: StateChange, entryVersion: string): string | null {
  const { identity, version, status, entered, exited, kept } = change;
  const variables = variablesJson(change);
  const rest: unknown[] = [];
  if (identity || version !== undefined || status)
    rest.push(entered, exited, {
      identity,
      status,
      version: version === entryVersion || version,
      kept,
    } satisfies Profile);
  else if (entered.length > 0 || exited.length > 0) rest.push(entered, exited);
  else return change.variables.length > 0 || change.isPartial ? `[${variables}]` : null;
  return `[${variables},${JSON.stringify(rest).slice(1)}`;
}

/** Undoes `encodeChange`. */
export function decodeChange(json: string, entryVersion: string): StateChange {
  const stored = JSON.parse(json) as StoredChange;
  const isPartial = stored[0].at(-1) === 0;
  if (isPartial) stored[0].pop();
  const variables = (stored[0] as [string, StoredScalar | null][]).map(
    (pair) => [pair[0], pair[1] === null ? null : restore(pair[1])] as const,
  );
  const change: StateChange = { entered: stored[1] ?? [], exited: stored[2] ?? [], variables };
  if (isPartial) change.isPartial = true;
  const profile = stored[3];
  return profile
    ? { ...change, ...profile, version: profile.version === true ? entryVersion : profile.version }
    : change;
}
