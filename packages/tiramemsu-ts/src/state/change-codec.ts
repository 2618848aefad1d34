import type { Scalar, StateChange } from '@vertep/store';

/** JSON has no date, NaN, infinity or negative zero. */
type StoredScalar = number | boolean | string | { date: number | null } | { number: string };
type Profile = Pick<StateChange, 'identity' | 'status' | 'kept'> & { version?: string | true | undefined };
type StoredChange = [
  variables: [string, StoredScalar | null][],
  entered?: readonly string[],
  exited?: readonly string[],
  profile?: Profile,
];

function store(value: Scalar): StoredScalar {
  if (typeof value === 'object') return { date: value.getTime() };
  if (typeof value !== 'number') return value;
  if (Object.is(value, -0)) return { number: '-0' };
  return Number.isFinite(value) ? value : { number: String(value) };
}

function restore(value: StoredScalar): Scalar {
  if (typeof value !== 'object') return value;
  return 'date' in value ? new Date(value.date ?? NaN) : Number(value.number);
}

/** A variable's value as JSON. */
export function encodeScalar(value: Scalar): string {
  return JSON.stringify(store(value));
}

/** Undoes `encodeScalar`. */
export function decodeScalar(json: string): Scalar {
  return restore(JSON.parse(json) as StoredScalar);
}

/** A state change as JSON, or null if it changes nothing. The version is left out if it is the entry's. */
export function encodeChange(change: StateChange, entryVersion: string): string | null {
  const { identity, version, status, entered, exited, kept } = change;
  const variables = change.variables.map(([name, value]) => [name, value === null ? null : store(value)]);
  if (identity || version !== undefined || status) {
    const profile: Profile = { identity, status, version: version === entryVersion || version, kept };
    return JSON.stringify([variables, entered, exited, profile]);
  }
  if (entered.length > 0 || exited.length > 0) return JSON.stringify([variables, entered, exited]);
  return variables.length > 0 ? JSON.stringify([variables]) : null;
}

/** Undoes `encodeChange`. */
export function decodeChange(json: string, entryVersion: string): StateChange {
  const [variables, entered = [], exited = [], profile = {}] = JSON.parse(json) as StoredChange;
  return {
    ...profile,
    version: profile.version === true ? entryVersion : profile.version,
    entered,
    exited,
    variables: variables.map(([name, value]) => [name, value === null ? null : restore(value)]),
  };
}
