import { type Chart, messageOf, describeInexactNumber, statesOf } from '@vertep/core';
import type { Receipt } from '@vertep/runtime';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { initialOf } from '../../diagram/labels.js';
import { Fate } from '../actions/fate.js';
import { Card, Problem } from '../parts/card.js';
import { Button, Form } from '../parts/controls.js';
import { useKeys } from '../parts/navigation.js';
import { command } from '../server/api.js';
import { useCommand } from '../server/commands.js';

/** Sends an event to the actor as it is now. It offers those that the active states take. */
export function SendForm({
  actor,
  chart,
  states,
}: {
  actor: string;
  chart: Chart | undefined;
  states: string[];
}): JSX.Element {
  const [name, setName] = useState('');
  const [payload, setPayload] = useState('');
  const field = useRef<HTMLInputElement>(null);
  useKeys({ s: () => field.current?.focus() });
  const {
    value: receipt,
    error,
    isBusy,
    run,
  } = useCommand(async () => {
    const answer = await command<Receipt>('send', {
      to: actor,
      event: { name: name.trim(), data: parsePayload(payload) },
    });
    // With the form empty, a second press sends nothing.
    setName('');
    setPayload('');
    return answer;
  });
  return (
    <Card title="Send an event">
      <Form onSend={() => name.trim() && run()}>
        <div class="chips" role="group" aria-label="Events that it takes">
          {chart &&
            eventsOf(chart, states).map((each) => (
              <button
                key={each}
                type="button"
                class="event"
                aria-pressed={each === name}
                onClick={() => setName(each)}
              >
                {each}
              </button>
            ))}
        </div>
        <div class="send">
          <input
            ref={field}
            aria-label="Event name"
            placeholder="Event name  ( s )"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <Button look="primary" isOff={isBusy || !name.trim()}>
            Send
          </Button>
          <textarea
            aria-label="Payload"
            placeholder="Payload as JSON (optional)"
            rows={1}
            value={payload}
            onInput={(event) => setPayload(event.currentTarget.value)}
          />
        </div>
        <output>{receipt && <Fate actor={actor} receipt={receipt} />}</output>
        <Problem error={error} />
      </Form>
    </Card>
  );
}

function parsePayload(text: string): unknown {
  if (text.trim() === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError(`The payload is not JSON: ${messageOf(cause)}`, { cause });
  }
  const problem = describeInexactNumber(text, 'the payload');
  if (problem !== undefined) throw new RangeError(problem);
  return value;
}

/** The events from outside that these states take. For an actor that has not started, those of its first states. */
export function eventsOf(chart: Chart, active: string[]): string[] {
  const states = Array.from(statesOf(chart));
  const ids = new Set(active.length > 0 ? active : initialOf(chart));
  if (active.length === 0) {
    for (const state of states.toReversed())
      if (state.states.some(({ id }) => ids.has(id))) ids.add(state.id);
    for (const state of states) {
      if (!ids.has(state.id) || (state.kind !== 'parallel' && state.states.some(({ id }) => ids.has(id))))
        continue;
      for (const id of state.kind === 'parallel' ? state.states.map((child) => child.id) : initialOf(state))
        ids.add(id);
    }
  }
  const names = states.flatMap(({ id, transitions }) =>
    ids.has(id) ? transitions.flatMap(({ events }) => events) : [],
  );
  return [...new Set(names)].filter((name) => !/^(done|error|xstate)(\.|$)|^vt:|\*/.test(name));
}
