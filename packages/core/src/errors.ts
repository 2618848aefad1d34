/** The base of every error that Vertep throws. `code` is stable; the message is for people. */
export class VertepError extends Error {
  /** A stable, kebab-case name for the cause. */
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.name;
    this.code = code;
  }
}

/** Input went past a limit. */
export class LimitError extends VertepError {
  /** The name of the setting, under `limits`, that was exceeded. */
  readonly limit: string;

  constructor(limit: string, message: string) {
    super('limit-exceeded', message);
    this.limit = limit;
  }
}

/** The message of whatever was thrown. A script or a worker can throw anything, so this never fails. */
export function messageOf(thrown: unknown): string {
  try {
    const message = (thrown as { message?: unknown } | undefined)?.message;
    return typeof message === 'string' ? message : String(thrown);
  } catch {
    return 'a value that has no text was thrown';
  }
}
