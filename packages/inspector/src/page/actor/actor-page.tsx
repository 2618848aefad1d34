import { type Chart, statesOf } from '@vertep/core';
import type { FoundActor, Invocation } from '@vertep/runtime';
import { hasEnded } from '@vertep/store';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Awaited, Card, Problem } from '../parts/card.js';
import { Diagram } from '../parts/diagram.js';
import { figure, identityOf, localTime, nameOf } from '../parts/format.js';
import { type ViewProps, replacePlace, useSettled, useTitle } from '../parts/navigation.js';
import { Chip } from '../parts/values.js';
import { useChart } from '../server/catalogue.js';
import { Server } from '../server/connection.js';
import { useRead } from '../server/reads.js';
import { DataCard } from './data.js';
import { EntryCard } from './entry.js';
import { Identity } from './identity.js';
import { InvocationsCard } from './invocations.js';
import { type Moment, type Present, usePast, usePresent } from './moments.js';
import { SendForm } from './send-form.js';
import { Journal, Slider } from './timeline.js';
import { Waiting } from './waiting.js';

/** One actor: where it is, how it got there, and what it waits for. Without `at` or `asOf`, the page follows it. */
export function ActorPage({ fields: { address: actor = '', at, asOf } }: ViewProps): JSX.Element {
  useTitle(nameOf(actor));
  const present = usePresent(actor);
  const { type } = identityOf(actor);
  const past = useRead<FoundActor[]>(
    'find',
    { type, keySearch: actor, asOf, limit: 1000 },
    { enabled: !!asOf, isFixed: true },
  );
  if (asOf && !past.value) return <Awaited read={past} />;
  const then = past.value?.find(({ address }) => address === actor);
  if (asOf && !then)
    return <Problem error={`${nameOf(actor)} had no entries at ${localTime(Number(asOf))}.`} />;
  const chosen = then?.position ?? (/^[1-9]\d*$/.test(at ?? '') ? Number(at) : undefined);
  return (
    <div class="stack">
      <Awaited read={present} />
      {present.value && <Actor key={actor} actor={actor} present={present.value} chosen={chosen} />}
    </div>
  );
}

function Actor({
  actor,
  present,
  chosen,
}: {
  actor: string;
  present: Present;
  chosen: number | undefined;
}): JSX.Element {
  const { readOnly } = useContext(Server);
  const { first, head, generation, moment: now } = present;
  const wanted = chosen === undefined || head === 0 ? undefined : Math.max(first, Math.min(head, chosen));
  const past = usePast(actor, generation, useSettled(wanted, 120));
  // Until the chosen entry is in, the last one stays, dimmed and under its own number.
  const shown: Moment = wanted === undefined ? now : (past.value ?? now);
  const isBehind = wanted !== undefined && shown.position !== wanted;
  const chart = useChart(shown.state?.version ?? shown.entry?.version);
  const presentChart = useChart(now.state?.version);
  const invokes = chart.value !== undefined && hasInvokes(chart.value, shown.state?.states ?? []);
  const invocations = useRead<Invocation[]>(
    'invocations',
    { actor, at: shown.position },
    { enabled: invokes, keepsLast: true },
  );
  const choose = (at?: number): void => replacePlace('actor', { address: actor, at });

  if (present.erased) return <Identity actor={actor} present={present} />;
  return (
    <>
      <Identity actor={actor} present={present} />
      {wanted !== undefined && wanted !== chosen && (
        <p class="notice">
          Entry {figure(chosen!)} {chosen! < first ? 'is no longer kept' : 'does not exist'}. The nearest is
          shown.
        </p>
      )}
      <Problem error={(wanted !== undefined ? past.error : undefined) ?? chart.error ?? invocations.error} />
      <div class="columns">
        <div class="stack">
          <Card
            title="Chart"
            isBehind={isBehind}
            aside={<Pulse wanted={wanted} isBehind={isBehind} status={now.state?.status} />}
          >
            {chart.value && (
              <Diagram
                chart={chart.value}
                label={`Active states: ${shown.state?.configuration.join(', ') || 'none'}`}
                active={shown.state?.states ?? []}
                taken={shown.explanation?.transitions.filter(({ invoked }) => !invoked) ?? []}
              />
            )}
            <Slider first={first} head={head} chosen={wanted} onChoose={choose} />
          </Card>
          <Waiting actor={actor} now={now} chart={presentChart.value} />
          {invokes && <InvocationsCard invocations={invocations.value ?? []} />}
          {head > 0 && <Journal actor={actor} present={present} position={wanted ?? head} />}
        </div>
        <div class="stack">
          {!readOnly && now.state && !hasEnded(now.state.status) && (
            <SendForm actor={actor} chart={presentChart.value} states={now.state.states} />
          )}
          {shown.entry && (
            <EntryCard actor={actor} moment={shown} head={head} chart={chart.value} isBehind={isBehind} />
          )}
          {shown.explanation && <DataCard explanation={shown.explanation} isBehind={isBehind} />}
        </div>
      </div>
    </>
  );
}

function hasInvokes(chart: Chart, active: string[]): boolean {
  return Array.from(statesOf(chart)).some(({ id, invokes }) => invokes.length > 0 && active.includes(id));
}

function Pulse({
  wanted,
  isBehind,
  status,
}: {
  wanted: number | undefined;
  isBehind: boolean;
  status: string | undefined;
}): JSX.Element {
  const { isOld } = useContext(Server);
  if (wanted !== undefined)
    return (
      <Chip tone="warning">
        {isBehind ? `loading entry ${figure(wanted)}…` : `as of entry ${figure(wanted)}`}
      </Chip>
    );
  if (isOld) return <Chip tone="warning">not live</Chip>;
  return hasEnded(status) ? <Chip>ended</Chip> : <Chip tone="good">● live</Chip>;
}
