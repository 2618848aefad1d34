import { useMutation } from '@tanstack/preact-query';
import { useRef } from 'preact/hooks';
import { client, reloadAll } from './reads.js';

/** Something that the user starts, with its outcome. */
export interface Command<Input, Value> {
  value: Value | undefined;
  error: Error | undefined;
  isBusy: boolean;
  /** It does nothing while the last run is unanswered. */
  run: (input: Input) => void;
}

/** Runs work that writes, and then reads the page's data again. */
export function useCommand<Value, Input = void>(
  work: (input: Input) => Promise<Value>,
): Command<Input, Value> {
  // A second click can come before the page has been drawn again.
  const isRunning = useRef(false);
  const onSettled = (): void => {
    isRunning.current = false;
    reloadAll();
  };
  const { data, error, isPending, mutate } = useMutation(
    { mutationFn: (task: () => Promise<Value>) => task(), onSettled, networkMode: 'always' },
    client,
  );
  const run = (input: Input): void => {
    if (isRunning.current) return;
    isRunning.current = true;
    // The library takes new options only after a paint. Until then, its `work` would see a form's earlier text.
    mutate(() => work(input));
  };
  return { value: data, error: error ?? undefined, isBusy: isPending, run };
}
