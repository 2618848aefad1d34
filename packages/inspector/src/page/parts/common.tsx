import { messageOf } from '@vertep/core';
import type { ComponentChildren, JSX } from 'preact';
import { fromNow, localTime } from './format.js';

const LONGEST_INLINE = 60;
const LONGEST_SHOWN = 100_000;

/** A titled box. */
export function Card(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

/** What went wrong, if anything. */
export function Problem({ error }: { error: unknown }): JSX.Element | null {
  return error === undefined ? null : (
    <p class="problem" role="alert">
      {messageOf(error)}
    </p>
  );
}

/** A table that scrolls sideways when it has to. */
export function Table(props: { columns: string[]; children: ComponentChildren }): JSX.Element {
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {props.columns.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>{props.children}</tbody>
      </table>
    </div>
  );
}

/** State ids. */
export function States({ ids }: { ids: readonly string[] }): JSX.Element {
  return (
    <span class="chips">
      {ids.map((id) => (
        <span class="chip lit">{id}</span>
      ))}
    </span>
  );
}

/** A time as a distance from now, with the exact one on hover. */
export function When({ timeMs }: { timeMs: number }): JSX.Element {
  return <time title={localTime(timeMs)}>{fromNow(timeMs)}</time>;
}

/** A JSON value. A long one is folded. */
export function Value({ value }: { value: unknown }): JSX.Element {
  if (value === undefined) return <span class="muted">none</span>;
  const text = JSON.stringify(value);
  if (text.length <= LONGEST_INLINE) return <code class="value">{text}</code>;
  const full = JSON.stringify(value, null, 2);
  return (
    <details>
      <summary>
        <code class="value">{text.slice(0, LONGEST_INLINE)}…</code>
      </summary>
      <pre>{full.length > LONGEST_SHOWN ? `${full.slice(0, LONGEST_SHOWN)}\n… (cut short)` : full}</pre>
    </details>
  );
}

/** A form that hands over its fields instead of loading a page. */
export function Form(props: {
  onSend: (fields: Record<string, string>) => void;
  children: ComponentChildren;
}): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    props.onSend(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
  };
  const submitFromText = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    (event.currentTarget as HTMLFormElement).requestSubmit();
  };
  return (
    <form onSubmit={submit} onKeyDown={submitFromText} autocomplete="off" spellcheck={false}>
      {props.children}
    </form>
  );
}
