import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A place in a text, from 1. */
export interface Mistake {
  line: number;
  column: number;
}

/** A text box that can mark a mistake. The mark is on a copy of the text, which lies under the box and gives it its height. */
export function QueryBox({
  text,
  mistake,
  onInput,
}: {
  text: string;
  mistake: Mistake | undefined;
  onInput: (text: string) => void;
}): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const lines = text.split('\n').slice(0, (mistake?.line ?? 1) - 1);
  const start = mistake
    ? Math.min(
        text.length,
        lines.reduce((sum, line) => sum + line.length + 1, mistake.column - 1),
      )
    : text.length;
  const word = /^\S*/.exec(text.slice(start))![0];
  useLayoutEffect(() => {
    if (!mistake) return;
    box.current!.focus();
    box.current!.setSelectionRange(start, start);
  }, [mistake?.line, mistake?.column]);
  return (
    <div class="query">
      <pre aria-hidden>
        {text.slice(0, start)}
        {mistake && <mark>{word}</mark>}
        {text.slice(start + word.length)}
        {'\n'}
      </pre>
      <textarea
        ref={box}
        aria-label="Query"
        aria-invalid={!!mistake}
        required
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}
