import { invalidArgument, kindOf } from '../arguments.js';
import type { CompiledMachine, Machine } from '../compile/machine.js';
import type { ExternalEvent, MacrostepInput } from '../execution/input.js';
import type { Session } from '../execution/session.js';

const INPUTS = { start: '{ sessionId, time, seed }', step: '{ event, time, seed }' };

/** Checks what `start` and `step` both take. It is on their path, so it allocates nothing for a call that is right. */
export function checkCall(call: keyof typeof INPUTS, machine: Machine, input: MacrostepInput): void {
  if ((machine as Partial<CompiledMachine> | undefined)?.configurations === undefined)
    throw invalidArgument(`${call} takes a machine first: pass it \`compile(chart)\`.`);
  if (typeof input !== 'object' || input === null)
    throw invalidArgument(`${call} takes ${INPUTS[call]} last, not ${kindOf(input)}.`);
  if (!Number.isFinite(input.time))
    throw invalidArgument(`The \`time\` of ${call} must be a number of milliseconds, such as Date.now().`);
  if (typeof input.seed !== 'string' && typeof input.seed !== 'number')
    throw invalidArgument(`The \`seed\` of ${call} must be a string or a number, not ${kindOf(input.seed)}.`);
  const { limits } = input;
  // One that is missing would be no limit at all.
  if (limits && !(limits.microsteps && limits.scriptSteps && limits.payloadBytes && limits.payloadNesting))
    throw invalidArgument(
      `The \`limits\` of ${call} need microsteps, scriptSteps, payloadBytes and payloadNesting.`,
    );
}

/** Checks what only `step` takes. */
export function checkStep(session: Session, event: ExternalEvent): void {
  if (!Array.isArray(session?.configuration))
    throw invalidArgument('step takes a session second: pass the `session` of what start or step gave.');
  if (typeof event?.name !== 'string')
    throw invalidArgument("The `event` of step is 'name' or { name, data }.");
}
