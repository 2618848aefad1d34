import type { JournalEntry } from '@vertep/runtime';
import type { JSX } from 'preact';
import { linkTo, useKeys } from '../parts/navigation.js';
import { Card, Table } from '../parts/common.js';
import { counted, localTime } from '../parts/format.js';

interface SliderProps {
  position: number;
  head: number;
  isLive: boolean;
  /** Without a position, the page follows the newest entry again. */
  onChoose: (position?: number) => void;
}

/** Moves through an actor's entries. */
export function Slider({ position, head, isLive, onChoose }: SliderProps): JSX.Element {
  const back = (): void => onChoose(head > 0 ? Math.max(1, position - 1) : undefined);
  const forward = (): void => onChoose(position < head ? position + 1 : undefined);
  useKeys({ '[': back, ']': forward, l: () => onChoose() });
  if (head === 0) return <p class="empty">This actor has no entries. Its first event starts it.</p>;
  return (
    <footer class="slider">
      <button
        aria-label="Previous entry"
        title="Previous entry ( [ )"
        disabled={position <= 1}
        onClick={back}
      >
        ‹
      </button>
      <input
        type="range"
        aria-label="Entry"
        min={1}
        max={head}
        value={position}
        onInput={(event) => onChoose(event.currentTarget.valueAsNumber)}
      />
      <button aria-label="Next entry" title="Next entry ( ] )" disabled={position >= head} onClick={forward}>
        ›
      </button>
      <span class="count">
        {position} of {head}
      </span>
      <button title="Follow the newest entry ( l )" disabled={isLive} onClick={() => onChoose()}>
        Latest
      </button>
    </footer>
  );
}

/** The entries around the chosen one, newest first. */
export function Journal(props: { actor: string; entries: JournalEntry[]; position: number }): JSX.Element {
  return (
    <Card title="Journal">
      <Table columns={['Entry', 'Time', 'Event', 'Effects']}>
        {props.entries.toReversed().map((entry) => (
          <tr key={entry.position} aria-current={entry.position === props.position ? 'true' : undefined}>
            <td>
              <a href={linkTo('actor', { address: props.actor, at: entry.position })}>#{entry.position}</a>
            </td>
            <td class="muted">
              <time>{localTime(entry.time)}</time>
            </td>
            <td>{entry.input ? <code>{entry.input.name}</code> : entry.kind}</td>
            <td class="muted">{effectsOf(entry)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function effectsOf({ sends, timers, cancelled }: JournalEntry): string {
  const effects = [
    sends.length > 0 && counted(sends.length, 'send'),
    timers.length > 0 && `${counted(timers.length, 'timer')} armed`,
    cancelled.length > 0 && `${cancelled.length} cancelled`,
  ];
  return effects.filter(Boolean).join(', ');
}
