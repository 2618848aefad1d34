import type { JSX } from 'preact';
import { Card, States, Value } from '../parts/common.js';
import type { Invocation } from '../server/invocations.js';
import { Diagram } from './diagram.js';

/** What the active states have invoked, with the states of those that are charts. */
export function InvocationsCard({ invocations }: { invocations: Invocation[] }): JSX.Element | null {
  if (invocations.length === 0) return null;
  return (
    <Card title="Invocations">
      <ul class="invocations">
        {invocations.map((invocation, index) => (
          <li key={`${index} ${invocation.ids.join(' ')}`}>
            <Summary {...invocation} />
            {invocation.view && <Inside chart={invocation.chart} view={invocation.view} />}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Summary({ ids, stateId, view, note }: Invocation): JSX.Element {
  return (
    <p>
      <code class="strong">{ids.join(' › ')}</code>
      {view && <States ids={view.configuration} />}
      <span class="muted">
        invoked by <code>{stateId}</code>
        {note && ` · ${note}`}
      </span>
    </p>
  );
}

function Inside({
  chart,
  view,
}: Required<Pick<Invocation, 'view'>> & Pick<Invocation, 'chart'>): JSX.Element {
  return (
    <>
      {Object.keys(view.data).length > 0 && <Value value={view.data} />}
      {chart && <Diagram chart={chart} active={view.states} taken={[]} />}
    </>
  );
}
