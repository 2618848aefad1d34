import * as v from 'valibot';
import { Refusal } from './refusal.js';

/** Checks the shape of what another party sent. @throws Refusal */
export function shaped<Output>(
  what: string,
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]);
  throw new Refusal('malformed', path ? `${what} has no valid \`${path}\`.` : `${what} has the wrong shape.`);
}
