import { ACTOR_STATUSES, type Entry, type Message, type StateChange } from '@vertep/store';
import type { Twin } from '../twin/twin.js';
import { SCALARS, STATES, VARIABLES, VERSIONS, identityOf } from '../twin/values.js';

const COMMANDS = ['start', 'migration', 'fork', 'repair', 'pause', 'resume', 'terminate', 'rewind'] as const;

/** An id of each form that a store may treat apart: a caller's, one that a node made up, and a send's. */
export function messageIdOf(number: number, form: number): string {
  const ids = [
    `m${number}`,
    `node-name_0~.${number.toString(36).padStart(5, '0')}`,
    `urn:a/entry/${number}/send/0`,
  ];
  return ids[form % ids.length]!;
}

/** A message with some of its optional fields. */
export function randomMessage(twin: Twin, messageId: string): Message {
  const text = (): string | undefined => twin.maybe([twin.text(), ''], 0.1);
  return {
    messageId,
    name: twin.random.pick(['add', 'é.😀']),
    payload: twin.maybe([JSON.stringify(twin.text())]),
    origin: twin.maybe(['urn:a', ...twin.actors]),
    correlationId: text(),
    verifiedSender: text(),
    raw: text(),
    platform: twin.maybe([true], 0.1),
  };
}

/** Entries that can follow an actor's last, with changes that fit its states. No id is in a journal twice. */
export async function nextEntries(
  twin: Twin,
  actor: string,
  count: number,
): Promise<{ entries: Entry[]; changes: (StateChange | undefined)[] }> {
  const [row] = await twin.model.search.find({ address: actor }, { limit: 1 });
  let version = row?.version ?? twin.random.pick(VERSIONS);
  let states = row?.states.map(({ id }) => id) ?? [];
  const form = twin.random.between(0, 2);
  const entries: Entry[] = [];
  const changes: (StateChange | undefined)[] = [];
  for (let position = (await twin.model.head(actor)) + 1; entries.length < count; position++) {
    const isNewVersion = position === 1 || twin.random.chance(0.04);
    if (isNewVersion) version = twin.random.pick(VERSIONS);
    const change = randomChange(twin, states, isNewVersion ? version : undefined);
    if (position === 1)
      Object.assign(change!, { identity: identityOf(actor), status: change!.status ?? 'running' });
    if (change)
      states = [...states.filter((id) => !isNewVersion && !change.exited.includes(id)), ...change.entered];

    let messageId = twin.maybe([twin.text()], 0.2);
    const [known] = await twin.model.known([{ actor, messageId: messageId ?? '' }]);
    if (known?.as === 'entry' || entries.some(({ input }) => input?.messageId === messageId))
      messageId = undefined;
    entries.push(randomEntry(twin, position, version, messageId ?? messageIdOf(twin.serial(), form)));
    twin.statesAfter.set(entries.at(-1)!.digest, states);
    changes.push(change);
  }
  return { entries, changes };
}

function randomEntry(twin: Twin, position: number, version: string, messageId: string): Entry {
  const kind = twin.maybe(COMMANDS, 0.1) ?? 'input';
  const rarely = <Item>(item: () => Item): Item[] => (twin.random.chance(0.1) ? [item(), item()] : []);
  return {
    position,
    kind,
    time: twin.tick(),
    version,
    input: kind === 'input' ? randomMessage(twin, messageId) : undefined,
    sends: rarely(() => ({
      to: twin.random.pick(twin.actors),
      name: 'told',
      sendId: twin.maybe([twin.text()]),
    })),
    timers: rarely(() => ({ id: twin.text(), name: 'ring', dueAtMs: twin.nowMs + 0.5 })),
    cancelled: rarely(() => twin.text()),
    digest: String(twin.statesAfter.size).padStart(11, '-'),
    detail: twin.maybe([JSON.stringify([twin.text()])], 0.2),
  };
}

function randomChange(twin: Twin, states: string[], version: string | undefined): StateChange | undefined {
  const variables = twin
    .some(VARIABLES, 2)
    .map(
      (name) =>
        [name, twin.maybe([twin.random.pick(SCALARS), twin.random.between(0, 3)], 0.85) ?? null] as const,
    );
  const status = twin.maybe(ACTOR_STATUSES, 0.2);
  if (version !== undefined) {
    const entered = Array.from(new Set([twin.random.pick(STATES), ...twin.some(STATES, 2)]));
    const kept = twin
      .some(states.length > 0 ? entered : [], 2)
      .map((id) => [id, twin.random.pick(states)] as const);
    return { version, status, entered, exited: [], variables, kept: kept.length > 0 ? kept : undefined };
  }
  if (twin.random.chance(0.2)) return undefined;
  const entered = twin.some(STATES, 2).filter((id) => !states.includes(id));
  const exited = twin.some(states, 2).slice(0, states.length + entered.length - 1);
  const isEmpty = entered.length + exited.length + variables.length === 0 && !status;
  return isEmpty ? undefined : { status, entered, exited, variables };
}
