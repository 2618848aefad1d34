import type { Chart } from '@vertep/core';
import type { ActorView, Explanation, Invocation, JournalEntry } from '@vertep/runtime';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { linkTo, replacePlace, useTitle } from '../parts/navigation.js';
import { Card, Problem, States } from '../parts/common.js';
import { counted, lastPart } from '../parts/format.js';
import { get } from '../server/api.js';
import { useLiveState } from '../server/live-state.js';
import { useLoaded } from '../server/loading.js';
import { ForkForm, SendForm } from './commands.js';
import { Diagram } from './diagram.js';
import { DataCard, EntryCard } from './entry.js';
import { InvocationsCard } from './invocations.js';
import { Journal, Slider } from './timeline.js';
import { WaitingCards, WaitingSummary, useWaiting } from './waiting.js';

/** How many entries the journal shows around the chosen one. */
const WINDOW = 7;

interface Props {
  actor: string;
  /** The chosen position, as the link has it. Without it, the page follows the newest. */
  at: string | undefined;
  readOnly: boolean;
}

/** One actor: where it is, how it got there, and what it waits for. */
export function ActorPage(props: Props): JSX.Element {
  const { value: now, error, connected } = useLiveState(props.actor);
  useTitle(identityOf(props.actor).key);
  return (
    <div class="stack">
      <Problem error={error} />
      {now && <Actor {...props} now={now} connected={connected} />}
    </div>
  );
}

function Actor({
  actor,
  at,
  readOnly,
  now,
  connected,
}: Props & { now: ActorView; connected: boolean }): JSX.Element {
  const head = now.position;
  const isLive = !/^[1-9]\d*$/.test(at ?? '');
  const position = isLive ? head : Math.min(head, Number(at));
  const [commands, setCommands] = useState(0);
  const onCommand = (): void => setCommands((count) => count + 1);
  const choose = (chosen?: number): void => replacePlace('actor', { address: actor, at: chosen });

  const moment = useLoaded(
    () => loadMoment(actor, position, head),
    [position, Math.min(head, position + WINDOW)],
  );
  const { explanation, entries = [] } = moment.value ?? {};
  const shown = explanation?.after ?? now;
  const entry = entries.find((candidate) => candidate.position === shown.position);
  const chart = useLoaded(() => get<Chart>('chart', { version: shown.version }), [shown.version]);
  const invocations = useLoaded(
    () => get<Invocation[]>('invocations', { actor, at: shown.position }),
    [shown.position],
  );
  const waiting = useWaiting(actor, [head, commands]);
  const { type, key } = identityOf(actor);

  return (
    <>
      <header class="identity">
        <h1>
          <a href={linkTo('actors', { type })}>{lastPart(type)}</a> <span class="muted">/</span> {key}
        </h1>
        {!isLive && <span class="muted">now in</span>}
        <States ids={now.configuration} />
        <WaitingSummary waiting={waiting.value} />
        <p class="muted">
          <code>{actor}</code> · {now.status} · {counted(head, 'entry', 'entries')} · version{' '}
          <code title={now.version}>{lastPart(now.version).slice(0, 12)}</code>
        </p>
      </header>
      <Problem error={moment.error ?? chart.error ?? invocations.error ?? waiting.error} />
      <div class="columns">
        <div class="stack">
          <Card
            title="Chart"
            aside={<Pulse isLive={isLive} connected={connected} now={now} at={shown.position} />}
          >
            {chart.value && (
              <Diagram chart={chart.value} active={shown.states} taken={explanation?.transitions ?? []} />
            )}
            <Slider position={position} head={head} isLive={isLive} onChoose={choose} />
          </Card>
          {waiting.value && (
            <WaitingCards actor={actor} waiting={waiting.value} readOnly={readOnly} onChange={onCommand} />
          )}
          <InvocationsCard invocations={invocations.value ?? []} />
          {head > 0 && <Journal actor={actor} entries={entries} position={shown.position} />}
        </div>
        <div class="stack">
          {!readOnly && now.status !== 'done' && now.status !== 'terminated' && (
            <SendForm actor={actor} chart={chart.value} states={now.states} onSent={onCommand} />
          )}
          {entry && explanation && (
            <EntryCard entry={entry} explanation={explanation}>
              {!readOnly && <ForkForm actor={actor} type={type} position={entry.position} />}
            </EntryCard>
          )}
          {explanation && <DataCard explanation={explanation} />}
        </div>
      </div>
    </>
  );
}

function Pulse(props: { isLive: boolean; connected: boolean; now: ActorView; at: number }): JSX.Element {
  if (!props.isLive) return <span class="chip warning">as of entry {props.at}</span>;
  if (props.now.status === 'done') return <span class="chip">finished</span>;
  if (props.now.status === 'paused' || props.now.status === 'terminated')
    return <span class="chip">{props.now.status}</span>;
  return props.connected ? <span class="chip lit">● live</span> : <span class="chip">connecting…</span>;
}

async function loadMoment(
  actor: string,
  position: number,
  head: number,
): Promise<{ explanation?: Explanation; entries?: JournalEntry[] }> {
  if (position === 0) return {};
  const from = Math.max(1, Math.min(position - Math.floor(WINDOW / 2), head - WINDOW + 1));
  const [explanation, entries] = await Promise.all([
    get<Explanation>('explain', { actor, position }),
    get<JournalEntry[]>('journal', { actor, from, limit: WINDOW }),
  ]);
  return { explanation, entries };
}

function identityOf(actor: string): { type: string; key: string } {
  const slash = actor.lastIndexOf('/');
  // Unlike decodeURIComponent, this does not throw on a link that was mistyped.
  const key = new URLSearchParams(`key=${actor.slice(slash + 1)}`).get('key') ?? '';
  return { type: actor.slice(0, slash), key };
}
