import { isRequestOpen } from '@vertep/core';
import type { Inheritance } from '../state/inheritance.js';
import { chartAt } from '../state/state.js';
import type { Unsent } from '../state/unsent.js';
import type { Draft } from './draft.js';
import { contentOfSend, passOn, takeEarlier } from './heirs.js';
import { putInOutbox } from './sends.js';

// What the turns of a fork or a rewound actor do about its inheritance. That comes only with a saved state, so
// `saving` is loaded by then.

/** Gives a send the id that it had before a fork or a rewind, and the chart the answer that it got then. */
export function keepEarlierId(draft: Draft, owner: string, unsent: Unsent): void {
  const { to, message } = unsent;
  const earlier = takeEarlier(draft, contentOfSend(to, message));
  if (!earlier) return;
  unsent.repeats = true;
  message.messageId = earlier.id;
  ((draft.detail ??= {}).keptIds ??= {})[draft.sends.length - 1] = earlier.id;
  if (!earlier.answer || message.correlationId === undefined) return;
  const answer = { ...earlier.answer, answers: message.correlationId };
  draft.plan(draft.nextId('answer'), owner, { kind: 'deliver', path: owner }, answer);
}

/** Ends a turn: drops an inheritance that is used up, or passes it on. */
export function passOnInheritance(draft: Draft, { heirs, sent, requests }: Inheritance): void {
  if (sent.size === 0 && requests.length === 0) draft.state.inherited = undefined;
  else if (draft.isHeir) passOn(heirs, draft, draft.position);
}

/** Makes the requests that a fork or a rewind inherited, each with its whole timeout. */
export function askAgain(draft: Draft): void {
  const { state } = draft;
  for (const { owner, message, timeoutMs, ...route } of state.inherited?.requests.splice(0) ?? []) {
    const answers = message.correlationId!;
    const chart = chartAt(state, owner);
    // A migration may have closed it meanwhile.
    if (!chart || !isRequestOpen(chart.session, answers)) continue;
    draft.isHeir = true;
    putInOutbox(draft, owner, { kind: 'send', ...route }, message);
    draft.isHeir = false;
    if (timeoutMs === undefined) continue;
    const timeout = { name: 'error.timeout', answers, platform: true } as const;
    draft.setTimer(draft.time + timeoutMs, owner, { kind: 'deliver', path: owner }, timeout);
  }
}
