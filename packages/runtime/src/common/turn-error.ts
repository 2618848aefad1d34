/** An error that a chart's code raised in a turn. */
export interface TurnError {
  message: string;
  /** The state whose code failed. Absent for the chart's own data and scripts. */
  state?: string | undefined;
  /** Whether a transition took the error event. */
  handled: boolean;
}

/** An error's message, after the state that it happened in. */
export function describeError({ message, state }: TurnError): string {
  return state === undefined ? message : `in \`${state}\`: ${message}`;
}
