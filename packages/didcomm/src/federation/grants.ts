import { coveringNames } from '@vertep/link';
import type { Envelope } from '@vertep/runtime';
import { Refusal } from '../common/refusal.js';
import type { PeerGrant } from '../common/options.js';

/** The events that only the runtime makes. A chart would take a peer's for news of its own jobs and timers. */
export const RESERVED_NAME = /^(?:(?:done|error)(?:\.|$)|vt:)/;
const ANSWER_NAME = /^(?:vt:reply$|error(?:\.|$))/;

/** Holds an event to what its sender was granted. Its `answers` must have been proved. @throws Refusal */
export function checkGrant(grant: PeerGrant, { to, message: { name, answers } }: Envelope): void {
  if (answers !== undefined && ANSWER_NAME.test(name)) return;
  const [actor, everyOfType] = coveringNames(to);
  // An invoked chart has no event schemas, so it is open only to answers.
  const targets = to === actor || answers !== undefined ? [actor, everyOfType.slice(0, -1)] : [];
  const patterns = targets.flatMap((target) => (Object.hasOwn(grant, target) ? grant[target]! : []));
  if (!RESERVED_NAME.test(name) && patterns.some((pattern) => matches(pattern, name))) return;
  throw new Refusal('forbidden', `The sender may not send ${name.slice(0, 200)} to ${to}.`);
}

function matches(pattern: string, name: string): boolean {
  return pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : pattern === name;
}
