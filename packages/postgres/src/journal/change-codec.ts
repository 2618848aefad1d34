import { decodeValue, encodeValue } from '@vertep/core';
import type { StateChange } from '@vertep/store';

/**
 * An entry's state change, as text that `decodeValue` reads as `[variables, entered, exited, rest]`, less the empty
 * parts at its end. `rest` is an object with those of `identity`, `version`, `status` and `kept` that are set.
 */
export function encodeChange(change: StateChange | undefined): string {
  if (!change) return '[]';
  const { entered, exited, identity, version, status, kept } = change;
  // Only the variables' values can be more than JSON, and this is on the path of every turn.
  let text = '';
  for (const [name, value] of change.variables) {
    text += `${text && ','}[${JSON.stringify(name)},${encodeValue(value)}]`;
  }
  const hasRest = identity || version !== undefined || status || kept;
  if (!hasRest && entered.length + exited.length === 0) return `[[${text}]]`;
  const others = hasRest ? [entered, exited, { identity, version, status, kept }] : [entered, exited];
  return `[[${text}],${JSON.stringify(others).slice(1)}`;
}

/** Undoes `encodeChange`. */
export function decodeChange(text: string): StateChange | undefined {
  if (text === '[]') return undefined;
  const parts = decodeValue(text) as [StateChange['variables'], string[]?, string[]?, Partial<StateChange>?];
  const change = { entered: parts[1] ?? [], exited: parts[2] ?? [], variables: parts[0] };
  return parts[3] ? { ...change, ...parts[3] } : change;
}
