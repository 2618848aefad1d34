import type { ComponentChildren, JSX } from 'preact';
import { localTime } from './format.js';

/** A form that hands over its fields instead of loading a page. */
export function Form(props: {
  onSend: (fields: Record<string, string>, form: HTMLFormElement) => void;
  class?: string;
  children: ComponentChildren;
}): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    props.onSend(Object.fromEntries(new FormData(form)) as Record<string, string>, form);
  };
  const submitFromText = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    (event.currentTarget as HTMLFormElement).requestSubmit();
  };
  return (
    <form
      class={props.class}
      onSubmit={submit}
      onKeyDown={submitFromText}
      autocomplete="off"
      spellcheck={false}
    >
      {props.children}
    </form>
  );
}

/**
 * A button that acts. The second click of a double click does nothing, and nor does a held key: by then the page may
 * have put another button in its place. Without `onPress`, it sends its form.
 */
export function Button(props: {
  onPress?: (() => void) | undefined;
  look?: 'primary' | 'danger' | 'primary danger' | undefined;
  /** It keeps the focus, which a disabled button would lose. */
  isOff?: boolean | undefined;
  children: ComponentChildren;
}): JSX.Element {
  const press = (event: MouseEvent): void => {
    if (event.detail > 1 || props.isOff) event.preventDefault();
    else props.onPress?.();
  };
  return (
    <button
      type={props.onPress ? 'button' : 'submit'}
      class={props.look}
      aria-disabled={props.isOff}
      onClick={press}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      {props.children}
    </button>
  );
}

/** A labelled choice. A value that a link has brought is offered too, so the box never shows another than the one in use. */
export function Choice(props: {
  label: string;
  value: string | undefined;
  options: readonly (readonly [value: string, text: string])[];
  onChoose: (value: string) => void;
}): JSX.Element {
  const { value = '', options } = props;
  const all = options.some(([each]) => each === value) ? options : [...options, [value, value]];
  return (
    <label>
      {props.label}
      <select
        aria-label={props.label}
        value={value}
        onChange={(event) => props.onChoose(event.currentTarget.value)}
      >
        {all.map(([each, text]) => (
          <option value={each}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** A time in the reader's zone, given and taken as milliseconds. Empty means now. */
export function TimeField(props: {
  timeMs: string | undefined;
  onChoose: (timeMs: string) => void;
}): JSX.Element {
  const choose = ({ value, validity }: HTMLInputElement): void => {
    // A time that is half typed has no value.
    if (!validity.badInput) props.onChoose(value && String(new Date(value).getTime()));
  };
  return (
    <label>
      As of (your time zone)
      <input
        type="datetime-local"
        step="any"
        value={
          props.timeMs
            ? localTime(Number(props.timeMs))
                .replace(' ', 'T')
                .replace(/(:00)?\.000$/, '')
            : ''
        }
        onChange={(event) => choose(event.currentTarget)}
      />
    </label>
  );
}
