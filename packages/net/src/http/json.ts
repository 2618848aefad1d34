import { describeInexactNumber, messageOf } from '@vertep/core';
import { HttpError } from './errors.js';

/** Parses a body. @throws HttpError if it is not JSON, or has a number that parsing would change. */
export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new HttpError(400, 'invalid-json', `The body is not JSON: ${messageOf(cause)}`, { cause });
  }
  checkNumbers(text);
  return value;
}

/** @throws HttpError if valid JSON has a number that parsing would change, such as a 64-bit id. */
export function checkNumbers(json: string): void {
  const problem = describeInexactNumber(json, 'the body');
  if (problem !== undefined) throw new HttpError(400, 'inexact-number', problem);
}
