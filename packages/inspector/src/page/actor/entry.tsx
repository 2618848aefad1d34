import { type Chart, statesOf } from '@vertep/core';
import type { JournalEntry, TakenTransition } from '@vertep/runtime';
import type { ComponentChildren, JSX } from 'preact';
import { calledBy, functionName } from '../../diagram/function-names.js';
import { Card, Problem } from '../parts/card.js';
import { figure, localTime, nameOf } from '../parts/format.js';
import { linkTo } from '../parts/navigation.js';
import { States, Value } from '../parts/values.js';
import { GoBack } from './go-back.js';
import type { Moment } from './moments.js';

const MOST_LINES = 30;

/** What one entry took in and did. */
export function EntryCard(props: {
  actor: string;
  moment: Moment;
  head: number;
  chart: Chart | undefined;
  isBehind: boolean;
}): JSX.Element {
  const { entry, explanation, problem } = props.moment;
  const { position, time, kind, input, sends, timers, source, migration, reason, rewoundTo } = entry!;
  const taken = explanation?.transitions.map((transition) => describe(transition, props.chart));
  return (
    <Card
      title={`Entry ${figure(position)}`}
      isBehind={props.isBehind}
      aside={<time class="muted">{localTime(time)}</time>}
    >
      <Errors entry={entry!} errors={entry!.errors ?? explanation?.errors ?? []} />
      <Problem error={problem?.message} />
      <dl>
        <Fact name={input ? 'Event' : 'Kind'}>{input ? <code class="strong">{input.name}</code> : kind}</Fact>
        <Fact name="Payload">{input?.data !== undefined && <Value value={input.data} />}</Fact>
        <Fact name="From">{input?.origin && <code>{input.origin}</code>}</Fact>
        <Fact name="For child">{input?.child && <code>{input.child}</code>}</Fact>
        <Fact name="Migration">{migration && <code>{migration}</code>}</Fact>
        <Fact name="Reason">{reason}</Fact>
        <Fact name="Back to">
          {rewoundTo && (
            <a href={linkTo('actor', { address: props.actor, at: rewoundTo })}>entry {rewoundTo}</a>
          )}
        </Fact>
        <Fact name="Fork of">
          {source && (
            <a href={linkTo('actor', { address: source.actor, at: source.position })}>
              {nameOf(source.actor)}, entry {source.position}
            </a>
          )}
        </Fact>
        <Fact name="Transitions">
          {taken && (linesOf(taken) ?? (input && <span class="muted">none taken</span>))}
        </Fact>
        <Fact name="State after">{explanation && <States ids={explanation.after.configuration} />}</Fact>
        <Fact name="Output">
          {explanation?.after.output !== undefined && <Value value={explanation.after.output} />}
        </Fact>
        <Fact name="Sent">{linesOf(sends.map(({ name, to }) => `${name} to ${to}`))}</Fact>
        <Fact name="Armed">
          {linesOf(timers.map(({ name, dueAtMs }) => `${name} for ${localTime(dueAtMs).slice(0, -4)}`))}
        </Fact>
      </dl>
      {explanation && !props.isBehind && (
        <GoBack key={position} actor={props.actor} explanation={explanation} head={props.head} />
      )}
    </Card>
  );
}

function Errors({
  entry,
  errors,
}: {
  entry: JournalEntry;
  errors: NonNullable<JournalEntry['errors']>;
}): JSX.Element {
  const consequence = entry.rolledBack
    ? 'The turn was undone, and its event is a dead letter.'
    : 'The turn went on.';
  return (
    <>
      {errors.slice(0, MOST_LINES).map(({ message, state, handled }) => (
        <p class={handled && !entry.rolledBack ? 'notice' : 'problem'}>
          <b>Error{state && ` in ${state}`}:</b> {message}
          {'\n'}
          {handled && !entry.rolledBack ? 'The chart handled it.' : consequence}
        </p>
      ))}
    </>
  );
}

/** A transition, with its guard and the functions that it called. */
function describe({ source, targets, index, invoked }: TakenTransition, chart: Chart | undefined): string {
  const state = chart && !invoked ? Array.from(statesOf(chart)).find(({ id }) => id === source) : undefined;
  const { cond, actions = [] } = (index === undefined ? undefined : state?.transitions[index]) ?? {};
  const calls = calledBy(actions);
  const parts = [
    targets.length > 0 ? `${source} → ${targets.join(', ')}` : `${source} (stays)`,
    cond !== undefined && `[${functionName(cond) ?? cond}]`,
    calls && `/ ${calls}`,
    invoked && '(in an invoked chart)',
  ];
  return parts.filter(Boolean).join(' ');
}

/** A named value in a list of them. One with no value is left out. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }): JSX.Element | null {
  return children ? (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  ) : null;
}

function linesOf(lines: string[]): JSX.Element | undefined {
  if (lines.length === 0) return undefined;
  return (
    <ul>
      {lines.slice(0, MOST_LINES).map((line) => (
        <li>
          <code>{line}</code>
        </li>
      ))}
      {lines.length > MOST_LINES && <li class="muted">and {lines.length - MOST_LINES} more</li>}
    </ul>
  );
}
