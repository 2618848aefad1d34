import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkText } from '@vertep/core';

/** The absolute form of a path or a `file:` URL that a call was given. */
export function absolutePath(call: string, given: string | URL, noun: 'file' | 'directory'): string {
  const path = given instanceof URL && given.protocol === 'file:' ? fileURLToPath(given) : given;
  checkText(call, path, `the path of a ${noun}`);
  return resolve(path);
}
