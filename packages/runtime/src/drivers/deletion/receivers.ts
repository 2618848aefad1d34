import type { Entry } from '@vertep/store';
import { isAskAddress } from '../delivery/asks.js';

/** What follows an actor's address in that of a chart which it invoked, or of a request which it made. */
const PART = /(?:\/invoke\/[^/]+)+$|\/request\/\d+\.\d[^/]*$/;

/** Notes whom an entry sent to, other than its own actor and callers of `ask`. */
export function noteReceivers(receivers: Set<string>, actor: string, { sends }: Entry): void {
  for (const { to } of sends) {
    const receiver = to === actor ? actor : to.replace(PART, '');
    if (receiver !== actor && !isAskAddress(to)) receivers.add(receiver);
  }
}
