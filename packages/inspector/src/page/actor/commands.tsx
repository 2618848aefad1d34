import { type Chart, VertepError, messageOf, statesOf } from '@vertep/core';
import { Address, type Receipt } from '@vertep/runtime';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { linkTo, useKeys } from '../parts/navigation.js';
import { Card, Form, Problem } from '../parts/common.js';
import { post } from '../server/api.js';
import { useAction } from '../server/loading.js';

const OUTCOMES: Record<Receipt['outcome'], string> = {
  journaled: 'Journaled',
  duplicate: 'Already received',
  queued: 'Waiting in the mailbox',
  'dead-letter': 'Became a dead letter',
};

/** Sends an event to the actor as it is now. It suggests those that the active states listen for. */
export function SendForm(props: {
  actor: string;
  chart: Chart | undefined;
  states: string[];
  onSent: () => void;
}): JSX.Element {
  const { value: receipt, error, busy, run } = useAction<Receipt>();
  const field = useRef<HTMLInputElement>(null);
  useKeys({ s: () => field.current?.focus() });
  const send = ({ name = '', payload = '' }): void =>
    run(async () => {
      const event = { name: name.trim(), data: parsePayload(payload) };
      return post<Receipt>('send', { to: props.actor, event }).finally(props.onSent);
    });
  return (
    <Card title="Send an event" aside={<output>{receipt && outcomeOf(receipt)}</output>}>
      <Form onSend={send}>
        <div class="send">
          <input
            ref={field}
            name="name"
            list="events"
            aria-label="Event name"
            placeholder="Event name  ( s )"
            required
          />
          <button class="primary" aria-busy={busy}>
            Send
          </button>
          <textarea name="payload" aria-label="Payload" placeholder="Payload as JSON (optional)" rows={1} />
        </div>
        <datalist id="events">
          {props.chart && eventsOf(props.chart, props.states).map((name) => <option value={name} />)}
        </datalist>
        <Problem error={error} />
      </Form>
    </Card>
  );
}

/** Starts a new actor from the chosen entry, and goes to it. */
export function ForkForm({
  actor,
  type,
  position,
}: {
  actor: string;
  type: string;
  position: number;
}): JSX.Element {
  const { error, busy, run } = useAction<void>();
  const fork = ({ key = '' }): void =>
    run(async () => {
      const target = Address.virtualActor(type, key);
      await post('fork', { source: actor, position, target });
      location.hash = linkTo('actor', { address: target });
    });
  return (
    <details class="fork">
      <summary>Fork from here</summary>
      <Form onSend={fork}>
        <p class="muted">The fork is a real actor: its timers fire, and what it sends is delivered.</p>
        <div class="row">
          <label>
            Key of the new actor <input name="key" required />
          </label>
          <button aria-busy={busy}>Fork at entry {position}</button>
        </div>
        <Problem error={error} />
      </Form>
    </details>
  );
}

function outcomeOf({ outcome, position }: Receipt): string {
  return OUTCOMES[outcome] + (outcome === 'journaled' ? ` as entry ${position}` : '');
}

function parsePayload(text: string): unknown {
  try {
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (cause) {
    throw new VertepError('invalid-json', `The payload is not JSON: ${messageOf(cause)}`, { cause });
  }
}

function eventsOf(chart: Chart, active: string[]): string[] {
  const states = Array.from(statesOf(chart)).filter(({ id }) => active.length === 0 || active.includes(id));
  const names = states.flatMap(({ transitions }) => transitions.flatMap(({ events }) => events));
  return [...new Set(names)].filter((name) => !/^(done|error)(\.|$)|^vt:|\*/.test(name));
}
