import { willChange } from '@vertep/core';
import { operand, toText } from '../environment/conversion.js';
import { type Callable, type Twin, callback, twins } from '../environment/twins.js';
import { made, wrote } from '../environment/writes.js';
import { installConstructors } from './constructors.js';
import { DATES } from './dates.js';
import { LISTS } from './lists.js';
import { MEMBERS, type Member, parseMembers } from './members.js';
import { NUMBERS } from './numbers.js';
import { OBJECTS } from './objects.js';
import type { Original, Override } from './override.js';
import { PATTERNS } from './patterns.js';
import { TEXT } from './text.js';
import { changeable } from './visibility.js';

const TEXT_FUNCTIONS = 'Symbol decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape';

/** Fills the tables of twins, unless that has been done. */
export function installTwins(): void {
  if (twins.size > 0) return;
  const overrides = new Map([...DATES, ...LISTS, ...NUMBERS, ...OBJECTS, ...PATTERNS, ...TEXT]);
  for (const [method, override] of overrides) twins.set(method, twinOf(method, override));
  const owners: typeof MEMBERS = [...MEMBERS, [globalThis, TEXT_FUNCTIONS.replace(/\w+/g, '$&:t')]];
  for (const [owner, members] of owners) {
    for (const member of parseMembers(members)) {
      const method = Object.getOwnPropertyDescriptor(owner, member.key)?.value as Callable;
      if (typeof method !== 'function') continue;
      const isOfText = owner === String.prototype && member.name !== 'toString' && member.name !== 'valueOf';
      if (isOfText || member.mutates || member.makes || member.signature)
        twins.set(method, adapted(twinOf(method, overrides.get(method)), member, isOfText));
    }
  }
  installConstructors();
}

function twinOf(method: Callable, override: Override | undefined): Twin {
  const original: Original = (receiver, values) => Reflect.apply(method, receiver, values);
  return override ? (receiver, values) => override(receiver as never, values, original) : original;
}

/** Adds what the list of members says of a method: its arguments are converted, and its change is fed to the digest. */
function adapted(run: Twin, { name, mutates, makes, signature }: Member, isOfText: boolean): Twin {
  const method = `.${name}`;
  const convert = (value: unknown, index: number): unknown => {
    const kind = signature.endsWith('*') && index >= signature.length - 1 ? 't' : signature[index];
    return kind === 't' ? operand(value) : kind === 'f' ? callback(value) : value;
  };
  return (receiver, values) => {
    if (isOfText && (receiver === undefined || receiver === null))
      throw new TypeError(`String.prototype.${name} called on null or undefined`);
    if (mutates) willChange(changeable(receiver), method, values[0]);
    const result = run(isOfText ? toText(receiver) : receiver, signature ? values.map(convert) : values);
    if (mutates) wrote(name, values);
    return makes ? made(result) : result;
  };
}
