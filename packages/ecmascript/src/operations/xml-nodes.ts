import { isXml } from '@vertep/core';
import { toText } from '../environment/conversion.js';

/** Whether a value is a part of an XML document. */
export function isNode(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || !('nodeType' in value)) return false;
  return isXml((value as { ownerDocument?: unknown }).ownerDocument ?? value);
}

/** What to hand to the DOM, which would turn a date into text in the host's zone. */
export function forNode(value: unknown): unknown {
  return value instanceof Date || Array.isArray(value) ? toText(value) : value;
}
