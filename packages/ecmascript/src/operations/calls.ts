import { willChange } from '@vertep/core';
import { ownError } from '../environment/errors.js';
import { running } from '../environment/running.js';
import { type Callable, instantiate, invoke } from '../environment/twins.js';
import { made, wrote } from '../environment/writes.js';
import { forNode, isNode } from './xml-nodes.js';

/* Each `source` is the chart's own text for the value, to name it in an error. */

const CHANGES_NODE = /^(?:append|delete|insert|remove|replace|set)/;

/** Returns a method, and leaves its receiver where the call that follows picks it up. */
export function method(receiver: unknown, callee: unknown): unknown {
  running.receiver = receiver;
  return callee;
}

/** A call. */
export function call(callee: unknown, receiver: unknown, source: string, values: unknown[]): unknown {
  if (typeof callee !== 'function') throw new TypeError(`${source} is not a function`);
  if (!isNode(receiver)) return invoke(callee, receiver, values);
  if (CHANGES_NODE.test(source.slice(source.lastIndexOf('.') + 1))) {
    willChange(receiver, 'xml');
    wrote('xml', values);
  }
  return invoke(callee, receiver, values.map(forNode));
}

/** `new`. */
export function construct(callee: unknown, source: string, values: unknown[]): object {
  if (typeof callee !== 'function' || !(callee.prototype || isConstructor(callee as Callable)))
    throw new TypeError(`${source} is not a constructor`);
  const object = instantiate(callee, values);
  return made(object instanceof Error ? ownError(object) : object);
}

function isConstructor(callee: Callable): boolean {
  try {
    Reflect.construct(Object, [], callee);
    return true;
  } catch {
    return false;
  }
}

/** Returns a value that is about to be iterated. */
export function iterable(value: unknown, source: string): unknown {
  if (typeof (value as Partial<Iterable<unknown>> | undefined)?.[Symbol.iterator] === 'function')
    return value;
  throw new TypeError(`${source} is not iterable`);
}

/** Its arguments. As the tag of a template, it gives those that the real tag must get. */
export function list(...values: unknown[]): unknown[] {
  return values;
}
