import { VertepError } from '@vertep/core';
import { type FeedTransaction, type TransactionClient, UnsupportedError } from '@vertep/store';
import { follow } from '../../shell/abort.js';
import type { Shell } from '../../shell/shell.js';
import type { Change, SubscriptionHandler } from './subscription.js';

const NO_CLIENT: TransactionClient = {
  query: () =>
    Promise.reject(
      new UnsupportedError(
        "Only on PostgreSQL can a subscription's handler write in the cursor's transaction.",
      ),
    ),
};

/** One call of a handler. */
export interface HandlerCall {
  handler: SubscriptionHandler;
  changes: Change[];
  transaction: FeedTransaction | undefined;
  timeoutMs: number;
  aborter: AbortController;
}

/** Settles as the handler does, or rejects with the reason as soon as the call is aborted or times out. */
export async function callHandler(shell: Shell, call: HandlerCall): Promise<void> {
  const { handler, changes, transaction, timeoutMs, aborter } = call;
  const { signal } = aborter;
  const cancel = shell.setTimer(timeoutMs, () =>
    aborter.abort(new VertepError('timeout', `The handler did not finish its batch within ${timeoutMs} ms.`)),
  );
  const aborted = new Promise((_, reject) => follow(signal, () => reject(signal.reason)));
  try {
    await Promise.race([
      aborted,
      (async () => handler(changes, { client: transaction?.client ?? NO_CLIENT, signal }))(),
    ]);
  } finally {
    cancel();
  }
}
