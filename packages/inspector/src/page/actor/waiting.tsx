import type { DeadLetter, PendingTimer, Receipt, UnsentMessage } from '@vertep/runtime';
import type { JSX } from 'preact';
import { Card, Problem, Table, Value, When } from '../parts/common.js';
import { counted, localTime } from '../parts/format.js';
import { get, post } from '../server/api.js';
import { type Loaded, useAction, useLoaded, useTicks } from '../server/loading.js';

/** An item of `/v1/mailbox`. */
interface WaitingMessage {
  messageId: string;
  event: { name: string; data?: unknown };
  arrivedAtMs: number;
  deferred: boolean;
}

/** What an actor has yet to do, and what it could not. */
export interface Waiting {
  mail: WaitingMessage[];
  timers: PendingTimer[];
  unsent: UnsentMessage[];
  letters: DeadLetter[];
}

const LIMIT = 100;
/** Longer than the list can be out of date. */
const OVERDUE_MS = 10_000;

/** Loads it when `inputs` change, and at intervals, since deliveries and dead letters come without an entry. */
export function useWaiting(actor: string, inputs: unknown[]): Loaded<Waiting> {
  const list = <Item,>(route: string): Promise<Item[]> => get(route, { actor, limit: LIMIT });
  return useLoaded(async () => {
    const [mail, timers, unsent, letters] = await Promise.all([
      list<WaitingMessage>('mailbox'),
      list<PendingTimer>('timers'),
      list<UnsentMessage>('unsent'),
      list<DeadLetter>('dead-letters'),
    ]);
    return { mail, timers, unsent, letters };
  }, [...inputs, useTicks(2000)]);
}

/** The counts, for the top of the page. */
export function WaitingSummary({ waiting }: { waiting: Waiting | undefined }): JSX.Element {
  const chip = (items: unknown[] = [], noun: string, look: string): JSX.Element => (
    <span class={items.length > 0 ? `chip ${look}` : 'chip quiet'}>
      {items.length === LIMIT ? `${LIMIT}+ ${noun}s` : counted(items.length, noun)}
    </span>
  );
  return (
    <span class="chips summary">
      {waiting && chip(waiting.timers, 'timer', '')}
      {waiting && chip(waiting.mail, 'waiting message', 'warning')}
      {waiting && chip(waiting.unsent, 'unsent message', 'warning')}
      {waiting && chip(waiting.letters, 'dead letter', 'danger')}
    </span>
  );
}

interface Props {
  actor: string;
  waiting: Waiting;
  readOnly: boolean;
  onChange: () => void;
}

/** A card for each list that is not empty. They show the present, whichever entry is chosen. */
export function WaitingCards(props: Props): JSX.Element {
  const { mail, timers, unsent, letters } = props.waiting;
  return (
    <>
      {letters.length > 0 && <DeadLetters {...props} />}
      {mail.length > 0 && <Mailbox mail={mail} />}
      {unsent.length > 0 && (
        <Card title="Unsent messages">
          <Table columns={['Event', 'To', 'Payload', 'Sent']}>
            {unsent.map(({ messageId, event, to, sentAtMs }) => (
              <tr key={messageId}>
                <td>
                  <code>{event.name}</code>
                </td>
                <td>
                  <code>{to}</code>
                </td>
                <td>
                  <Value value={event.data} />
                </td>
                <td>
                  <When timeMs={sentAtMs} />
                </td>
              </tr>
            ))}
          </Table>
        </Card>
      )}
      {timers.length > 0 && (
        <Card title="Timers">
          <Table columns={['Event', 'Due', 'At']}>
            {timers.map(({ messageId, event, dueAtMs }) => (
              <tr key={messageId}>
                <td>
                  <code>{event}</code>
                </td>
                <td>
                  <When timeMs={dueAtMs} />{' '}
                  {dueAtMs < Date.now() - OVERDUE_MS && <span class="chip warning">overdue</span>}
                </td>
                <td class="muted">{localTime(dueAtMs)}</td>
              </tr>
            ))}
          </Table>
        </Card>
      )}
    </>
  );
}

function Mailbox({ mail }: Pick<Waiting, 'mail'>): JSX.Element {
  return (
    <Card title="Waiting messages">
      <Table columns={['Event', 'Why', 'Payload', 'Arrived']}>
        {mail.map(({ messageId, event, deferred, arrivedAtMs }) => (
          <tr key={messageId}>
            <td>
              <code>{event.name}</code>
            </td>
            <td>
              <span class="chip warning">{deferred ? 'deferred' : 'queued'}</span>{' '}
              <span class="muted">{deferred ? 'by an active state' : 'no node has taken it yet'}</span>
            </td>
            <td>
              <Value value={event.data} />
            </td>
            <td>
              <When timeMs={arrivedAtMs} />
            </td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function DeadLetters({ actor, waiting, readOnly, onChange }: Props): JSX.Element {
  const { error, busy, run } = useAction<Receipt>();
  const redrive = (messageId: string): void =>
    run(() => post<Receipt>('redrive', { actor, messageId }).finally(onChange));
  return (
    <Card title="Dead letters">
      <Problem error={error} />
      <Table columns={['Event', 'Reason', 'Payload', 'When', ...(readOnly ? [] : [''])]}>
        {waiting.letters.map(({ messageId, event, reason, detail, to, time }) => (
          <tr key={messageId}>
            <td>
              <code>{event.name}</code>
            </td>
            <td>
              <span class="chip danger">{reason}</span> {to && <code>{to}</code>} {detail}
            </td>
            <td>
              <Value value={event.data} />
            </td>
            <td>
              <When timeMs={time} />
            </td>
            {!readOnly && (
              <td class="action">
                <button aria-busy={busy} onClick={() => redrive(messageId)}>
                  Redrive
                </button>
              </td>
            )}
          </tr>
        ))}
      </Table>
    </Card>
  );
}
