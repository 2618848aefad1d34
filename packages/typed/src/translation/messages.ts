import type { Gathering } from './gathering.js';
import { type Part, each, eachValue, isPart, moveKey, refuseKeys, withKeys } from './parts.js';

/** A function under one of these keys is its expression. */
const COMPUTED = [
  'event',
  'target',
  'type',
  'delay',
  'src',
  'content',
  'sendId',
  'timeout',
  'period',
  'cron',
  'timezone',
];

/**
 * Translates the values in a send, a request, an invoke or the like.
 * @param payloadKey The short key for its payload, which is a function or else a value that stands for itself.
 */
export function translateValues(code: Gathering, written: Part, at: string, payloadKey?: string): Part {
  refuseKeys(written, at, {
    namelist: 'give the payload as a function',
    idLocation: 'give an `id`',
  });
  const refer = (value: unknown, where: string): string => code.refer('value', value, where);
  const param = (value: unknown, where: string): unknown => {
    if (isPart(value) && 'expr' in value) return withKeys(value, where, { expr: param });
    return typeof value === 'string' ? refer(value, where) : code.referOrConstant(value, where);
  };
  const part = withKeys(written, at, {
    ...Object.fromEntries(COMPUTED.map((key) => [`${key}Expr`, refer])),
    params: (params, where) => (Array.isArray(params) ? each : eachValue)(params, where, param),
  });
  for (const key of COMPUTED) {
    if (typeof part[key] === 'function')
      moveKey(part, at, key, `${key}Expr`, refer(part[key], `${at}.${key}`));
  }
  if (part.at !== undefined) moveKey(part, at, 'at', 'delayExpr', deadlineOf(code, part.at, `${at}.at`));
  if (payloadKey !== undefined && part[payloadKey] !== undefined) {
    const payload = code.referOrConstant(part[payloadKey], `${at}.${payloadKey}`);
    moveKey(part, at, payloadKey, 'contentExpr', payload);
  }
  return part;
}

function deadlineOf(code: Gathering, deadline: unknown, at: string): string {
  return `until ${typeof deadline === 'string' ? code.refer('value', deadline, at) : code.referOrConstant(deadline, at)}`;
}
