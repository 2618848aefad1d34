import type { EngineInput } from '@vertep/core';
import type { Fields, XEvent } from '../machine/internals.js';
import { ITEMS, TO, eventOf } from '../values/events.js';
import { thrownIn } from '../values/failures.js';
import { reviveText } from '../values/revive.js';
import type { Member } from './member.js';
import { REPORTED } from './stand-ins.js';
import type { Tree } from './tree.js';

/** Gives a message to the XState actor that it is for. All that follows from it in the tree happens before this returns. */
export function deliver(tree: Tree, input: EngineInput): void {
  const { path, name, job, timerId } = input;
  if (job && (job.isPlatform || Object.values<string>(ITEMS).includes(name))) {
    const member = tree.byPath?.get(job.path);
    if (member) takeReport(tree, member, input);
    return;
  }
  const chart = path ? tree.byPath!.get(path)! : tree.root;
  if (timerId !== undefined) tree.timersOf(chart).ended(timerId);
  const event = eventOf(input, tree);
  const receiver = TO in event ? tree.members.get(event[TO] as string) : chart;
  if (TO in event) delete event[TO];
  if (receiver) tree._relay(undefined, receiver.actor, event);
}

/** Takes what a job says of itself. */
function takeReport(tree: Tree, member: Member, { name, payload }: EngineInput): void {
  const report = (fields: Fields): void =>
    tree._relay(undefined, member.actor, { type: name, [REPORTED]: fields } as XEvent);
  if (name === 'error.execution')
    return report({ status: 'error', error: thrownIn(payload!, tree), input: undefined });
  const data = payload === undefined ? undefined : reviveText(payload, tree);
  if (name.startsWith('done.invoke.')) report({ status: 'done', output: data, input: undefined });
  else if (name === ITEMS.next) report({ context: data });
  else if (name === ITEMS.received && (data as number) > member.received) {
    member.inbox = member.inbox?.slice((data as number) - member.received);
    member.received = data as number;
    tree.work!.touch(member);
  }
}
