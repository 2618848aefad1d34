import { messageOf } from '@vertep/core';
import type { ComponentChildren, JSX } from 'preact';
import type { Read } from '../server/reads.js';

/** A titled box. */
export function Card(props: {
  title: string;
  aside?: ComponentChildren;
  isBehind?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card" aria-label={props.title} aria-busy={props.isBehind}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

/** A titled part of a card. */
export function Part(props: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="part" aria-label={props.title}>
      <h3>{props.title}</h3>
      {props.children}
    </section>
  );
}

/** A view's title, with what can be done there. */
export function Heading(props: {
  title: ComponentChildren;
  note?: ComponentChildren;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <header class="heading">
      <div>
        <h1>{props.title}</h1>
        {props.note && <p class="muted">{props.note}</p>}
      </div>
      <div class="row">{props.children}</div>
    </header>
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

/** What stands in for a value that has failed, or has yet to come. */
export function Awaited({ read }: { read: Pick<Read<unknown>, 'value' | 'error'> }): JSX.Element | null {
  if (read.error) return <Problem error={read.error} />;
  return read.value === undefined ? <p class="empty loading">Loading…</p> : null;
}
