import { LimitError } from '@vertep/core';
import type { Observable } from 'rxjs';
import type { EventInput } from '../../common/envelope.js';
import { Queue } from '../../common/queue.js';

/** An Observable cannot be slowed down, so its items queue, up to a limit. */
export async function* iterate(
  source: Observable<EventInput>,
  signal: AbortSignal,
  limit: number,
): AsyncGenerator<EventInput> {
  const items = new Queue<EventInput>();
  let ending: { error: unknown } | 'complete' | undefined;
  let notify = (): void => {};
  const end = (how: typeof ending): void => {
    ending ??= how;
    notify();
  };
  const subscription = source.subscribe({
    next: (item) => {
      if (items.size >= limit)
        end({ error: new LimitError('waitingMessages', `The stream is ${limit} items ahead.`) });
      if (!ending) items.push(item);
      notify();
    },
    error: (error: unknown) => end({ error }),
    complete: () => end('complete'),
  });
  signal.addEventListener('abort', () => {
    subscription.unsubscribe();
    end('complete');
  });
  try {
    while (items.size > 0 || !ending) {
      if (items.size > 0) yield items.shift()!;
      else await new Promise<void>((resolve) => (notify = resolve));
    }
    if (ending !== 'complete') throw ending.error;
  } finally {
    subscription.unsubscribe();
  }
}
