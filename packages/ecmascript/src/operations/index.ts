import { baseClass } from '../builtins/constructors.js';
import { installTwins } from '../builtins/install.js';
import { power } from '../builtins/numbers.js';
import { enumerable, visible } from '../builtins/visibility.js';
import { isObject, operand, toKey } from '../environment/conversion.js';
import { leavingError, seenError } from '../environment/errors.js';
import { made, stored } from '../environment/writes.js';
import { call, construct, iterable, list, method } from './calls.js';
import { destructured, has, property, read, remove, variable, wroteOwn } from './properties.js';

/** `==`, which converts an object only to compare it with a primitive. */
function equals(left: unknown, right: unknown): boolean {
  // oxlint-disable-next-line eqeqeq -- This is the chart's own `==`.
  return isObject(left) && isObject(right) ? left === right : operand(left) == operand(right);
}

const OPERATIONS = {
  baseClass,
  call,
  construct,
  destructured,
  enumerable,
  equals,
  has,
  iterable,
  leavingError,
  list,
  made,
  method,
  operand,
  power,
  property,
  read,
  remove,
  seenError,
  stored,
  toKey,
  variable,
  visible,
  wroteOwn,
};

/** The functions that exact code calls in place of the engine's own operations. */
export function operations(): object {
  installTwins();
  return OPERATIONS;
}
