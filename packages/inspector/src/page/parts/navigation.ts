import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { type Fields, withFields } from '../server/api.js';

/** Where the user is. It lives in the fragment, so that every view has a link. */
export interface Place {
  view: string;
  fields: Record<string, string | undefined>;
}

/** What a view is given. */
export type ViewProps = Pick<Place, 'fields'>;

/** The link to a view. */
export function linkTo(view: string, fields: Fields = {}): string {
  return withFields(`#/${view}`, fields);
}

/** Changes the place without a step in the browser's history, as typing or sliding should. */
export function replacePlace(view: string, fields: Fields): void {
  history.replaceState(null, '', linkTo(view, fields));
  dispatchEvent(new Event('hashchange'));
}

/** Goes to a view, as a link would. */
export function goTo(view: string, fields: Fields): void {
  location.hash = linkTo(view, fields);
}

function readPlace(): Place {
  const [, view = '', query] = /^#\/(\w*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view: view || 'attention', fields: Object.fromEntries(new URLSearchParams(query)) };
}

/** The present place. */
export function usePlace(): Place {
  const [place, setPlace] = useState(readPlace);
  useLayoutEffect(() => {
    const update = (): void => setPlace(readPlace());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return place;
}

/** A value that follows another once that has stood still, so that typing or sliding asks the server once. */
export function useSettled<Value>(value: Value, delayMs = 200): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** Names the tab. */
export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Vertep`), [title]);
}

/** Single keys that act while the user is not typing. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const act = (event: KeyboardEvent): void => {
      const isTyping = (event.target as Element).closest('dialog, textarea, select, input:not([type=range])');
      if (isTyping || event.metaKey || (event.ctrlKey && !event.altKey) || !Object.hasOwn(actions, event.key))
        return;
      event.preventDefault();
      actions[event.key]!();
    };
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}
