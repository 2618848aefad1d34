import { toText } from './conversion.js';
import { take } from './recorded.js';
import { running } from './running.js';

/** Errors whose text does not follow the engine: the chart made them, or their text has been recorded. */
const settled = new WeakSet<object>();

const STACK: PropertyDescriptor = {
  get() {
    return toText(this);
  },
  set() {},
  configurable: true,
};

function define(error: Error, key: string, value: unknown): void {
  Reflect.defineProperty(error, key, { value, writable: true, configurable: true });
}

/** Returns an error that chart code made. Its `stack` becomes its name and message. */
export function ownError(error: Error): Error {
  settled.add(error);
  if (Object.hasOwn(error, 'stack')) Reflect.defineProperty(error, 'stack', STACK);
  return error;
}

/** The message of an error that the engine or the host made. */
function foreignMessage(thrown: unknown): string | undefined {
  if (!(thrown instanceof Error) || settled.has(thrown)) return undefined;
  const message: unknown = thrown.message;
  if (typeof message !== 'string') return undefined;
  // The usual errors name the chart's own code. In the rest, an engine may quote the translation.
  return message.includes('$vt')
    ? message.replace(/'[^']*\$vt.*'|[^\s']*\$vt.*?(?= is not | as it |$)/s, 'the value')
    : message;
}

/** Readies what was thrown for a `catch` that binds it: the engine's text is recorded, and the error gets a code. */
export function seenError(thrown: unknown): void {
  const message = foreignMessage(thrown);
  if (message === undefined) return;
  const error = thrown as Error;
  define(
    error,
    'message',
    take(() => message),
  );
  // The same codes as the step gives to error events: a TypeError is a 'type-error'.
  if (running.scope.rules.errorCodes && !('code' in error))
    define(
      error,
      'code',
      toText(error.name)
        .replace(/\B(?=Error$)/, '-')
        .toLowerCase(),
    );
  ownError(error);
}

/** Returns an error that leaves chart code. The step records its text. */
export function leavingError(thrown: unknown): unknown {
  const message = foreignMessage(thrown);
  if (message !== undefined) define(thrown as Error, 'message', message);
  return thrown;
}
