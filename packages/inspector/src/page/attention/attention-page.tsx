import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { useSubscriptions } from '../lists/subscriptions-page.js';
import { Awaited, Card, Heading, Problem } from '../parts/card.js';
import { Choice } from '../parts/controls.js';
import { SPANS_MS, span } from '../parts/format.js';
import { type ViewProps, replacePlace, useTitle } from '../parts/navigation.js';
import { FirstActor } from '../search/first-actor.js';
import { Server } from '../server/connection.js';
import { useRead } from '../server/reads.js';
import { type Attention, type Concern, concernsOf } from './concerns.js';

const DAY_MS = 86_400_000;

/** The first page. Each line links to the list behind it. */
export function AttentionPage({ fields }: ViewProps): JSX.Element {
  const longMs = Number(fields.long) || DAY_MS;
  const { isOld } = useContext(Server);
  const attention = useRead<Attention>('attention', { longMs }, { everyMs: 3000, keepsLast: true });
  const subscriptions = useSubscriptions();
  const concerns = attention.value ? concernsOf(attention.value, subscriptions.value ?? [], longMs) : [];
  const grave = concerns.filter(({ tone }) => tone === 'danger');
  const others = concerns.filter(({ tone }) => tone !== 'danger');
  const isKnown = attention.value && subscriptions.value && !attention.error && !isOld;
  useTitle(grave.length > 0 ? `(${grave.length}) What needs me?` : 'What needs me?');
  return (
    <div class="stack reading">
      <Heading title="What needs me?" />
      <Awaited read={attention} />
      <Problem error={subscriptions.error} />
      {attention.value?.hasActors === false && <FirstActor />}
      {isKnown && attention.value?.hasActors && grave.length === 0 && (
        <p class="calm">
          <b>Nothing needs you.</b> There are no failed jobs, no dead letters, and no actors that cannot run.
        </p>
      )}
      <Concerns title="Needs you" concerns={grave} isBehind={attention.isBehind} />
      <Concerns title="Worth a look" concerns={others} isBehind={attention.isBehind} />
      {attention.value?.hasActors && (
        <div class="row end">
          <Choice
            label="Long in one state means"
            value={String(longMs)}
            options={SPANS_MS.map((ms) => [String(ms), `over ${span(ms)}`])}
            onChoose={(long) => replacePlace('attention', { long })}
          />
        </div>
      )}
    </div>
  );
}

function Concerns({
  title,
  concerns,
  isBehind,
}: {
  title: string;
  concerns: Concern[];
  isBehind: boolean;
}): JSX.Element | null {
  if (concerns.length === 0) return null;
  return (
    <Card title={title} isBehind={isBehind}>
      <ul class="concerns">
        {concerns.map(({ tone, figure, title: what, detail, link }) => (
          <li key={`${link} ${what}`}>
            <a href={link}>
              <span class={`figure ${tone}`}>{figure}</span>{' '}
              <span>
                <b>{what}</b> <span class="muted">{detail}</span>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
