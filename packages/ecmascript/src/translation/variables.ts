import { globals } from '../environment/globals.js';

/** Translated code uses names with this prefix, and chart code may not. */
export const RESERVED_PREFIX = '$vt';
/** Code for the `running` record. */
export const RUNNING = '$vtRunning';
/** Code for the `support` functions. */
export const SUPPORT = '$vtSupport';
/** Code for the `operations` functions. */
export const OPERATIONS = '$vtOperations';
/** Code for the slot that holds the receiver of a call. */
export const RECEIVER = `${RUNNING}.receiver`;
/** Code for a slot that holds a value which is about to be used again. */
export const HELD = `${RUNNING}.held`;
/** Code for the `globals` table. */
export const GLOBALS = '$vtGlobals';
/** Code for the current scope. */
export const SCOPE = `${RUNNING}.scope`;
/** Code for the current session's variables. */
export const DATA = `${SCOPE}.data`;

const SYSTEM_VARIABLES = new Map([
  ['_event', `(${SUPPORT}.wholeEvent())`],
  ['_sessionid', `${SCOPE}.sessionId`],
  ['_name', `${SCOPE}.name`],
  ['_ioprocessors', `(${SCOPE}.ioProcessors())`],
]);
const LITERALS = new Set(['undefined', 'NaN', 'Infinity']);

/** Whether a name is `_event`, `_sessionid`, `_name` or `_ioprocessors`. */
export function isSystemVariable(name: string): boolean {
  return SYSTEM_VARIABLES.has(name);
}

/** Whether no chart may declare or assign a name. */
export function isReadOnly(name: string): boolean {
  return isSystemVariable(name) || LITERALS.has(name);
}

/** Code that reads a free name. Under `typeof`, an undeclared one is `undefined` and no error. */
export function readVariable(name: string, isExact: boolean, underTypeof = false): string {
  if (isReadOnly(name)) return SYSTEM_VARIABLES.get(name) ?? name;
  // Rules 1 had no `Intl`.
  if (Object.hasOwn(globals, name) && (isExact || name !== 'Intl'))
    return `("${name}" in ${DATA} ? ${DATA}.${name} : ${GLOBALS}.${name})`;
  // One property load in the usual case; only a nullish result needs a second look.
  return underTypeof ? `${DATA}.${name}` : `(${DATA}.${name} ?? ${SUPPORT}.nullish("${name}"))`;
}

/** Code for an assignment target that throws when it is reached. */
export function refusedTarget(name: string): string {
  return `${SUPPORT}.readOnly("${name}").value`;
}

/** Code for a free name as an assignment target. */
export function variableTarget(name: string, mustExist: boolean): string {
  return isReadOnly(name) ? refusedTarget(name) : `${holderOf(name, mustExist)}.${name}`;
}

/** Code for the object that holds a variable. */
export function holderOf(name: string, mustExist: boolean): string {
  return mustExist ? `("${name}" in ${DATA} ? ${DATA} : ${SUPPORT}.undeclared("${name}"))` : DATA;
}
