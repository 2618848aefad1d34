import type { Message } from '@vertep/store';

/** A send that went out, or a job that started, after the position that a fork or a rewind went back to. */
export interface EarlierSend {
  /** Its message id, or the job's idempotency key. */
  id: string;
  /** Set on a request, if an answer to this correlation id would still reach the actor. */
  correlationId?: string | undefined;
  /** What an actor answered. It drops an id that it knows, so it will not answer again. */
  answer?: Omit<Message, 'messageId'> | undefined;
}

/** A request that was open at that position, and that `resume` makes again. */
export interface InheritedRequest {
  /** The path of the chart that waits for the answer. */
  owner: string;
  to: string;
  type: string;
  fromContent: boolean;
  message: Omit<Message, 'messageId'>;
  timeoutMs?: number | undefined;
}

/** What keeps a fork or a rewound actor from doing again, under a new key, what has been done already. */
export interface Inheritance {
  /** The ids of the agenda items, job runs and requests that it inherited, and of those that came of them. */
  heirs: Set<string>;
  /** What these led to the first time, by a hash of its content, oldest first. */
  sent: Map<string, EarlierSend[]>;
  requests: InheritedRequest[];
}
