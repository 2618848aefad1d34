import type { Invocation } from '@vertep/runtime';
import type { JSX } from 'preact';
import { Card } from '../parts/card.js';
import { Diagram } from '../parts/diagram.js';
import { counted } from '../parts/format.js';
import { States, Value } from '../parts/values.js';

/** What the active states have invoked, with the states of those that are charts. */
export function InvocationsCard({ invocations }: { invocations: Invocation[] }): JSX.Element | null {
  if (invocations.length === 0) return null;
  return (
    <Card title="Invocations">
      <ul class="invocations">
        {invocations.map((invocation) => (
          <li key={invocation.address}>
            <Summary invocation={invocation} ids={idsDownTo(invocation, invocations)} />
            <Inside {...invocation} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

/** Its id, after those of the invoked charts above it. */
function idsDownTo({ parent, invokeId }: Invocation, all: Invocation[]): string[] {
  const above = all.find(({ address }) => address === parent);
  return [...(above ? idsDownTo(above, all) : []), invokeId];
}

function Summary({ invocation, ids }: { invocation: Invocation; ids: string[] }): JSX.Element {
  const { stateId, type, status, items, state } = invocation;
  const notes = state ? [] : [type, status, items > 0 && counted(items, 'item', 'items')].filter(Boolean);
  return (
    <p>
      <code class="strong">{ids.join(' › ')}</code>
      {state && <States ids={state.configuration} />}
      <span class="muted">
        invoked by <code>{stateId}</code>
        {notes.map((note) => ` · ${note}`)}
      </span>
    </p>
  );
}

function Inside({ chart, state }: Invocation): JSX.Element | null {
  if (!chart || !state) return null;
  return (
    <>
      {Object.keys(state.data).length > 0 && <Value value={state.data} />}
      <Diagram
        chart={chart}
        label={`Active states: ${state.configuration.join(', ')}`}
        active={state.states}
        taken={[]}
      />
    </>
  );
}
