/** A message as it is stored and carried. */
export interface Message {
  messageId: string;
  name: string;
  /** The payload, as `encodeValue` writes it. */
  payload?: string | undefined;
  /** The sender's address. */
  origin?: string | undefined;
  originType?: string | undefined;
  /** The party that a transport has proved to be the sender, such as a DID. */
  verifiedSender?: string | undefined;
  sendId?: string | undefined;
  /** Set on a request. */
  correlationId?: string | undefined;
  /** Set on the reply, timeout or error that ends a request: that request's correlation id. */
  answers?: string | undefined;
  /** Set on a message from an invoked actor to its parent. */
  invokeId?: string | undefined;
  /** The invoked chart that the message is for, as its address relative to the actor's. */
  child?: string | undefined;
  /** Set on an event that the runtime made, such as an error. */
  platform?: true | undefined;
  /** Set on mail from outside that came through a node without its typed chart's schemas. No entry has it. */
  unchecked?: true | undefined;
  /** The message as a transport received it, less its credentials. */
  raw?: string | undefined;
}

/** A send to another address, as its entry records it. Its message id is `<entry>/send/<index>`, `stamped`. */
export interface RecordedSend {
  to: string;
  name: string;
  payload?: string | undefined;
  sendId?: string | undefined;
  /** Set on a request. */
  correlationId?: string | undefined;
  /** Covers the send's cause and content. Absent under rules 1, and on a send that stays within its actor. */
  stamp?: string | undefined;
}

/** A timer, as the entry that scheduled it records it. */
export interface RecordedTimer {
  id: string;
  name: string;
  dueAtMs: number;
}

/** One turn of one actor. */
export interface Entry {
  /** Counts from 1, without gaps. */
  position: number;
  kind: 'input' | 'start' | 'migration' | 'fork' | 'repair' | 'pause' | 'resume' | 'terminate' | 'rewind';
  /** Milliseconds since the epoch. */
  time: number;
  /** The chart version that the actor has after this entry. */
  version: string;
  input: Message | undefined;
  sends: readonly RecordedSend[];
  timers: readonly RecordedTimer[];
  /** The ids of the timers that this entry cancelled. */
  cancelled: readonly string[];
  /** Eleven base64url characters, which replay must arrive at again. */
  digest: string;
  /** Whatever else replay needs, as JSON that only the runtime reads. Most entries have none. */
  detail: string | undefined;
}
