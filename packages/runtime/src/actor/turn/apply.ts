import { encodeValue, noteObjectChanges, rulesNumbered, takeObjectChanges } from '@vertep/core';
import type { Entry, Message, StateChange } from '@vertep/store';
import type { AgendaItem } from '../state/agenda.js';
import { agendaItemOf } from './agenda-item.js';
import { Hash } from '../state/hash.js';
import { type ActorState, addressAt } from '../state/state.js';
import { showState } from '../state/state-change.js';
import { holdTasks, isControl, pause, resume, terminate } from './control.js';
import { digestOf } from './digest.js';
import type { Draft } from './draft.js';
import { engines } from './engines.js';
import { takeInput } from './input.js';
import { startChart } from './macrostep.js';
import { throwIfDoomed } from './rollback.js';
import { saving } from './saving.js';
import { withId } from './sends.js';
import { earlierCauseOf } from './stamps.js';
import { followClockBack } from './clock-step.js';

const TIMEOUT = encodeValue({ message: 'The request got no answer in time.', code: 'timeout' });

/** An entry, and what it does to the current-state graph. */
export interface Applied {
  entry: Entry;
  change: StateChange | undefined;
}

/**
 * Advances an actor by one entry, in place. A live turn and replay both come through here. If it throws, the
 * state is half changed and must be dropped.
 * @throws RolledBackError if a live turn must have no effect.
 */
export function applyEntry(draft: Draft, kind: Entry['kind'], input: Message | undefined): Applied {
  const { state } = draft;
  const versionBefore = state.session && state.version;
  if (draft.detail?.surroundings) state.surroundings = draft.detail.surroundings;

  if (draft.detail?.rules) state.rules = rulesNumbered(draft.detail.rules);
  if (state.rules.deepDigest) draft.writes = Hash.begin();
  noteObjectChanges(state.session?.data);
  const item = input && agendaItemOf(state, input);
  draft.input = input;
  draft.earlierCause = earlierCauseOf(state, item, draft.detail);
  if (state.inherited && kind === 'input')
    draft.isHeir = state.inherited.heirs.has(saving.loaded.lineOf(draft)!);

  if (kind === 'migration' || kind === 'fork' || kind === 'rewind' || kind === 'repair')
    saving.loaded.adopt(draft, kind, input);
  else if (kind === 'pause') pause(draft);
  else if (kind === 'resume') resume(draft);
  else if (kind === 'terminate') terminate(draft);
  else if (!state.session) start(draft);
  if (draft.time < state.time && kind !== 'repair') followClockBack(draft, item);
  throwIfDoomed(draft, undefined);
  if (kind === 'input') takeInput(draft, input!, item);
  throwIfDoomed(draft, input);
  if (state.inherited) saving.loaded.passOnInheritance(draft, state.inherited);
  if (state.paused) holdTasks(draft);

  const newVersion = state.version !== versionBefore || kind === 'repair';
  const change = showState(state, newVersion, isControl(kind), takeObjectChanges());
  if (change && draft.detail?.kept) change.kept = draft.detail.kept;
  const digest = digestOf(draft, change);
  const { sends, timers, cancelled, time } = draft;
  draft.completeDetail();
  const detail = draft.detail && JSON.stringify(draft.detail);
  state.time = time;
  const position = ++state.position;
  const entry = {
    position,
    kind,
    time,
    version: state.version.iri,
    input,
    sends,
    timers,
    cancelled,
    digest,
    detail,
  };
  return { entry, change };
}

function start(draft: Draft): void {
  const { machine } = draft.state.version;
  if (machine.chart.engine) engines.loaded.startByEngine(draft, draft.detail?.data);
  else startChart(draft, '', machine, draft.detail?.data);
}

/** The input that an agenda item becomes. Addresses are filled in only now, so that a fork gets its own. */
export function messageOfItem(state: ActorState, { id, owner, action, message }: AgendaItem): Message {
  const input = withId(message, `${state.address}/entry/${id}`);
  if (!message.platform) input.origin ??= addressAt(state, owner);
  const path = action.kind === 'deliver' ? action.path : action.kind === 'remind' ? owner : '';
  if (path) input.child = path;
  if (message.platform && message.name === 'error.timeout') input.payload ??= TIMEOUT;
  return input;
}

/** An error event of the runtime's own. */
export function errorEvent(messageId: string, name: string, message: string, code?: string): Message {
  return {
    messageId,
    name,
    payload: encodeValue(code === undefined ? { message } : { message, code }),
    platform: true,
  };
}
