import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fromNow, localTime, nameOf } from './format.js';
import { linkTo } from './navigation.js';

const LONGEST_INLINE = 60;
const LONGEST_SHOWN = 100_000;

/** How much something matters. */
export type Tone = 'good' | 'warning' | 'danger' | 'plain';

const STATUS_TONES: Record<string, Tone> = { paused: 'warning', terminated: 'danger' };

/** A short word on a coloured ground. */
export function Chip({
  tone = 'plain',
  children,
}: {
  tone?: Tone | undefined;
  children: ComponentChildren;
}): JSX.Element {
  return <span class={`chip ${tone}`}>{children}</span>;
}

/** An actor's status. */
export function Status({ status }: { status: string }): JSX.Element {
  return <Chip tone={STATUS_TONES[status]}>{status}</Chip>;
}

/** State ids. */
export function States({ ids }: { ids: readonly string[] }): JSX.Element {
  return (
    <span class="chips">
      {ids.map((id) => (
        <Chip tone="good">{id}</Chip>
      ))}
    </span>
  );
}

/** A link to an actor's page. */
export function ActorLink({ actor }: { actor: string }): JSX.Element {
  return (
    <a class="key" href={linkTo('actor', { address: actor })} title={actor}>
      {nameOf(actor)}
    </a>
  );
}

/** A time as a distance from now, with the exact one on hover. */
export function When({ timeMs }: { timeMs: number }): JSX.Element {
  const [, setShown] = useState('');
  useEffect(() => {
    const timer = setInterval(() => setShown(fromNow(timeMs)), 1000);
    return () => clearInterval(timer);
  }, [timeMs]);
  return <time title={localTime(timeMs)}>{fromNow(timeMs)}</time>;
}

/** A JSON value. A long one is folded. */
export function Value({ value }: { value: unknown }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  if (value === undefined) return <span class="muted">none</span>;
  const text = JSON.stringify(value);
  if (text.length <= LONGEST_INLINE) return <code class="value">{text}</code>;
  const full = isOpen ? JSON.stringify(value, null, 2) : '';
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code class="value">{text.slice(0, LONGEST_INLINE)}…</code>
      </summary>
      <pre>{full.length > LONGEST_SHOWN ? `${full.slice(0, LONGEST_SHOWN)}\n… (cut short)` : full}</pre>
    </details>
  );
}

/** An event's name, above its payload if it has one. */
export function EventText({ event }: { event: { name: string; data?: unknown } }): JSX.Element {
  return (
    <>
      <code class="strong">{event.name}</code>
      {event.data !== undefined && (
        <div class="muted">
          <Value value={event.data} />
        </div>
      )}
    </>
  );
}
