import type { JournalEntry } from '@vertep/runtime';
import type { JSX } from 'preact';
import { Awaited, Card } from '../parts/card.js';
import { Form } from '../parts/controls.js';
import { counted, figure, localTime } from '../parts/format.js';
import { goTo, linkTo, useKeys, useSettled } from '../parts/navigation.js';
import { Table } from '../parts/table.js';
import { Chip } from '../parts/values.js';
import { get } from '../server/api.js';
import { useLoad } from '../server/reads.js';
import type { Present } from './moments.js';

/** How many entries the journal shows around the chosen one. */
const WINDOW = 11;

interface SliderProps {
  first: number;
  head: number;
  /** Undefined while the page follows the newest entry. */
  chosen: number | undefined;
  onChoose: (position?: number) => void;
}

/** Moves through an actor's entries. */
export function Slider({ first, head, chosen, onChoose }: SliderProps): JSX.Element {
  const position = chosen ?? head;
  const back = (): void => onChoose(head > 0 ? Math.max(first, position - 1) : undefined);
  const forward = (): void => onChoose(position < head ? position + 1 : undefined);
  useKeys({ '[': back, ']': forward, l: () => onChoose() });
  if (head === 0) return <p class="empty">This actor has no entries. Its first event starts it.</p>;
  return (
    <footer class="slider">
      <button
        aria-label="Previous entry"
        title="Previous entry ( [ )"
        aria-disabled={position <= first}
        onClick={back}
      >
        ‹
      </button>
      <input
        type="range"
        aria-label="Entry"
        min={first}
        max={head}
        value={position}
        onInput={(event) => onChoose(event.currentTarget.valueAsNumber)}
      />
      <button
        aria-label="Next entry"
        title="Next entry ( ] )"
        aria-disabled={position >= head}
        onClick={forward}
      >
        ›
      </button>
      <span class="count">
        {figure(position)} of {figure(head)}
      </span>
      <button
        title="Follow the newest entry ( l )"
        aria-disabled={chosen === undefined}
        onClick={() => onChoose()}
      >
        Latest
      </button>
    </footer>
  );
}

/** The entries around the chosen one, newest first. */
export function Journal({
  actor,
  present,
  position,
}: {
  actor: string;
  present: Present;
  position: number;
}): JSX.Element {
  const { first, head, generation } = present;
  const from = useSettled(
    Math.max(first, Math.min(position - Math.floor(WINDOW / 2), head - WINDOW + 1)),
    120,
  );
  const limit = Math.max(1, Math.min(WINDOW, head - from + 1));
  const entries = useLoad(
    ['journal', actor, generation, from, limit],
    (signal) => get<JournalEntry[]>('journal', { actor, from, limit }, signal),
    {
      isFixed: true,
      keepsLast: true,
    },
  );
  const link = (at: number): string => linkTo('actor', { address: actor, at });
  const jump = (
    <Form class="row" onSend={({ at }) => goTo('actor', { address: actor, at })}>
      <input
        name="at"
        type="number"
        min={first}
        max={head}
        required
        aria-label="Go to entry"
        placeholder="Go to entry"
      />
    </Form>
  );
  return (
    <Card title="Journal" aside={head - first >= WINDOW && jump}>
      <Awaited read={entries} />
      <div class="journal">
        <Table
          rows={entries.value?.toReversed() ?? []}
          keyOf={(entry) => entry.position}
          isCurrent={(entry) => entry.position === position}
          columns={[
            { name: 'Entry', cell: (entry) => <a href={link(entry.position)}>#{entry.position}</a> },
            { name: 'Event', cell: ({ input, kind }) => (input ? <code>{input.name}</code> : kind) },
            { name: 'Effects', cell: (entry) => <Effects {...entry} /> },
            { name: 'Time', cell: ({ time }) => <time class="muted">{localTime(time)}</time> },
          ]}
        />
      </div>
      {first > 1 && from === first && <footer class="muted">Earlier entries are no longer kept.</footer>}
    </Card>
  );
}

function Effects({ sends, timers, cancelled, errors = [], rolledBack }: JournalEntry): JSX.Element {
  const effects = [
    sends.length > 0 && counted(sends.length, 'send'),
    timers.length > 0 && `${counted(timers.length, 'timer')} armed`,
    cancelled.length > 0 && `${cancelled.length} cancelled`,
  ];
  const isHandled = !rolledBack && errors.every(({ handled }) => handled);
  return (
    <>
      {errors.length > 0 && (
        <Chip tone={isHandled ? 'warning' : 'danger'}>{isHandled ? 'handled error' : 'error'}</Chip>
      )}{' '}
      <span class="muted">{effects.filter(Boolean).join(', ')}</span>
    </>
  );
}
