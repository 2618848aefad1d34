/** The `error` of an answer that is not a success. */
export interface Failure {
  code: string;
  message: string;
  /** Where a query's syntax is wrong, from 1. */
  line?: number | undefined;
  column?: number | undefined;
}

/** What the page says in place of a message that is meant for a program's author. */
const OWN_WORDS: Record<string, string> = {
  unauthenticated: 'The server does not take this token.',
  storage: 'The node cannot reach its database.',
  'not-started': 'The node is starting.',
  closed: 'The node is stopping.',
  'read-only': 'This server only reads.',
  forbidden: 'You are not allowed to do that here.',
  'no-such-dead-letter': 'It has been redriven already.',
  'already-applied': 'It was done already.',
  'outcome-unknown': 'An earlier try is still running, or was cut off. Reload the page to see what it did.',
  'no-such-job': 'The job has ended already.',
};

/** A sentence that tells a programmer what to call or to set. */
const ADVICE_FOR_CODE = /\b(?:node|limits)\.[a-z]|`vertep |\bregister[A-Z]|\breadOnly\b/;

/** A request has failed. The status is 0 if nothing answered. */
export class ServerError extends Error implements Failure {
  readonly status: number;
  readonly code: string;
  readonly line: number | undefined;
  readonly column: number | undefined;

  constructor(status: number, { code, message, line, column }: Failure) {
    super(message);
    this.status = status;
    this.code = code;
    this.line = line;
    this.column = column;
  }

  /** Whether the same request may succeed in a moment. */
  get isPassing(): boolean {
    return this.code === 'unreachable' || this.status === 503 || this.status === 429;
  }
}

/** The error for an answer that is not a success, in words for the page's user. */
export function refusalOf(status: number, failure: Failure | undefined): ServerError {
  if (typeof failure?.code !== 'string') {
    const message = `The server does not answer. Something in front of it gave the status ${status}.`;
    return new ServerError(status, { code: 'unreachable', message });
  }
  const message = Object.hasOwn(OWN_WORDS, failure.code)
    ? OWN_WORDS[failure.code]!
    : forOperator(failure.message);
  return new ServerError(status, { ...failure, message });
}

/** A message of the runtime, without its advice on what to call. The first sentence, which names the cause, always stays. */
export function forOperator(message: string): string {
  return message
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence, index) => index === 0 || !ADVICE_FOR_CODE.test(sentence))
    .join(' ');
}

/** Whether an error is a failed request that may succeed in a moment. */
export function isPassing(error: unknown): error is ServerError {
  return error instanceof ServerError && error.isPassing;
}
