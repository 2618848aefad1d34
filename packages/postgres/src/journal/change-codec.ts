import { decodeValue, encodeValue } from '@vertep/core';
import type { StateChange } from '@vertep/store';

/**
 * An entry's state change, as text that `decodeValue` reads as `[variables, entered, exited, rest]`, less the empty
 * parts at its end. `rest` is an object with those of `identity`, `version`, `status` and `kept` that are set.
 * A 0 after the variables stands for `isPartial`.
 */
export function encodeChange(change: StateChange | undefined): string {
  if (!change) return '[]';
  const { entered, exited, identity, version, status, kept } = change;
  // Only the variables' values can be more than JSON, and this is on the path of every turn.
  let text = '';
  for (const [name, value] of change.variables) {
    text += `${text && ','}[${JSON.stringify(name)},${encodeValue(value)}]`;
  }
  if (change.isPartial) text += `${text && ','}0`;
  const hasRest = identity || version !== undefined || status || kept;
  if (!hasRest && entered.length + exited.length === 0) return `[[${text}]]`;
  const others = hasRest ? [entered, exited, { identity, version, status, kept }] : [entered, exited];
  return `[[${text}],${JSON.stringify(others).slice(1)}`;
}

/** Undoes `encodeChange`. */
export function decodeChange(text: string): StateChange | undefined {
  if (text === '[]') return undefined;
  const parts = decodeValue(text) as [unknown[], string[]?, string[]?, Partial<StateChange>?];
  const variables = parts[0] as StateChange['variables'];
  const change: StateChange = { entered: parts[1] ?? [], exited: parts[2] ?? [], variables };
  if (parts[0].at(-1) === 0) {
    parts[0].pop();
    change.isPartial = true;
  }
  return parts[3] ? { ...change, ...parts[3] } : change;
}
