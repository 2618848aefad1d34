import type { Receipt } from '@vertep/runtime';
import type { JSX } from 'preact';
import { linkTo } from '../parts/navigation.js';
import { useRead } from '../server/reads.js';

/** The answer of `/v1/outcome`. */
interface Outcome {
  outcome: Receipt['outcome'] | 'unknown';
  position?: number | undefined;
  reason?: string;
}

const isSettled = (known: Outcome | undefined): boolean =>
  known?.outcome === 'journaled' || known?.outcome === 'dead-letter';

/** What became of a message. One that waits in a mailbox is followed until it has had its turn. */
export function Fate({ actor, receipt }: { actor: string; receipt: Receipt }): JSX.Element {
  const { value, error } = useRead<Outcome>(
    'outcome',
    { actor, messageId: receipt.messageId },
    { enabled: receipt.outcome !== 'journaled', everyMs: (known) => !isSettled(known) && 1000 },
  );
  const { outcome, position, reason }: Outcome = value && isSettled(value) ? value : receipt;
  const once = receipt.outcome === 'duplicate' ? 'It had arrived already. ' : '';
  if (outcome === 'dead-letter')
    return (
      <span class="danger">
        {once}Became a dead letter{reason && `: ${reason}`}
      </span>
    );
  if (outcome !== 'journaled' && error)
    return (
      <span class="danger">
        {once}It was taken, but what became of it cannot be read. {error.message}
      </span>
    );
  if (outcome !== 'journaled') return <>{once}Waits in the mailbox</>;
  return (
    <span class="good">
      {once}Journaled as <a href={linkTo('actor', { address: actor, at: position })}>entry {position}</a>
    </span>
  );
}
