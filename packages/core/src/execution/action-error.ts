import { VertepError } from '../errors.js';

/** An element of a chart could not do its job. It never leaves the step, which turns it into `event`. */
export class ActionError extends VertepError {
  readonly event: 'error.execution' | 'error.communication';

  constructor(code: string, message: string, event: ActionError['event'] = 'error.execution') {
    super(code, message);
    this.event = event;
  }
}
