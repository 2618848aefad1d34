import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Button } from '../parts/controls.js';
import { Server } from '../server/connection.js';
import { Ask, type Question } from './question.js';

/** A button that counts and asks before it acts. A read-only server has none. */
export function AskButton<Item>({
  children,
  ...question
}: Question<Item> & { children?: ComponentChildren }): JSX.Element | null {
  const ask = useContext(Ask);
  if (useContext(Server).readOnly) return null;
  return (
    <Button look={question.operation.cannotBeUndone ? 'danger' : undefined} onPress={() => ask(question)}>
      {children ?? question.operation.verb}…
    </Button>
  );
}

/** The `find` of a question about one item. */
export function only<Item>(item: Item): () => Promise<Item[]> {
  return async () => [item];
}

/** What came of a command that needed no question. */
export function Result({ text, error }: { text?: ComponentChildren; error: Error | undefined }): JSX.Element {
  return error ? (
    <output class="danger" role="alert">
      {error.message}
    </output>
  ) : (
    <output>{text}</output>
  );
}
