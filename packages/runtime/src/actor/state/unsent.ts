import { type Message, type Task, stamped } from '@vertep/store';
import type { Envelope } from '../../common/envelope.js';

/** A send in an outbox. */
export interface Unsent extends Envelope {
  /** The message id, less `<sender>/entry/` and its stamp. */
  id: string;
  stamp?: string | undefined;
  /** The Event I/O Processor, unless it is the SCXML one. */
  type?: string | undefined;
  /** The invoked chart that sent it, as `chartAt` takes it. */
  from?: string | undefined;
  /** Set if it goes to the sender's own location on another processor. */
  toSelf?: true | undefined;
  /** Set if its message id has gone out before a fork or a rewind. */
  repeats?: true | undefined;
  sentAtMs: number;
}

type Body = Omit<Unsent, 'id' | 'sentAtMs' | 'message'> & { message: Omit<Message, 'messageId'> };

/**
 * The row of a send. Every message between actors writes one, so it leaves out what the row's key and due time say.
 * @param message May lack its id and origin, if it is from the root chart and its id follows from the row's.
 */
export function unsentTask(unsent: Unsent, message: Body['message'] = unsent.message): Task {
  const { id, stamp, sentAtMs, to, type, from, toSelf, fromContent, repeats } = unsent;
  const body: Body = { stamp, to, type, from, toSelf, fromContent, repeats, message };
  return { kind: 'send', id, dueAtMs: sentAtMs, body: JSON.stringify(body) };
}

/** The sends among an actor's tasks. */
export function unsentOf(sender: string, tasks: readonly Task[]): Unsent[] {
  return tasks
    .filter((task) => task.kind === 'send')
    .map(({ id, dueAtMs, body }) => {
      const { message, ...route } = JSON.parse(body) as Body;
      const implied =
        'messageId' in message
          ? undefined
          : { messageId: stamped(`${sender}/entry/${id}`, route.stamp), origin: sender };
      return { ...route, id, sentAtMs: dueAtMs!, message: { ...message, ...implied } as Message };
    });
}
