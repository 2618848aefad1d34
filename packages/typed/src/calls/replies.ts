import type { StandardSchemaV1 } from '@standard-schema/spec';
import { VertepError } from '@vertep/core';
import type { UserFunction } from './calls.js';

/** Has what a function replies checked against the schema, if any, that `replies` has for the event it handles. */
export function checkingReplies(
  run: UserFunction,
  replies: Readonly<Record<string, StandardSchemaV1>> | undefined,
): UserFunction {
  if (!replies) return run;
  return (context) => {
    const { name } = context.event as { name: string };
    const reply = context.reply as ((data: unknown) => void) | undefined;
    if (reply && Object.hasOwn(replies, name))
      context.reply = (data: unknown) => reply(checked(replies[name]!, name, data));
    return run(context);
  };
}

function checked(schema: StandardSchemaV1, event: string, data: unknown): unknown {
  const refused = (why: string): Error =>
    new VertepError('invalid-reply', `the reply to ${event} is refused: ${why}`);
  const result = schema['~standard'].validate(data);
  if (result instanceof Promise) {
    // The turn fails already, and a rejection must not end the process.
    result.catch(() => {});
    throw refused('its schema is asynchronous, and a turn does not wait');
  }
  if (!result.issues) return result.value;
  const problems = result.issues.map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === 'object' ? step.key : step));
    return `${['data', ...keys].join('.')}: ${message}`;
  });
  throw refused(problems.join('; '));
}
