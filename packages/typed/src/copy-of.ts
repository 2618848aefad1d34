import { decodeValue, encodeTree, withInstances } from '@vertep/core';

/**
 * A deep copy of any value that a typed chart can store. Unlike `structuredClone`, it keeps the classes that have a
 * codec, and does not make a function that copies its `data` run again. The copy may be kept after the function has returned.
 */
export function copyOf<Value>(value: Value): Value {
  return withInstances(decodeValue(encodeTree(value))) as Value;
}
