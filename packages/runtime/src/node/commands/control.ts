import { VertepError, checkOptions, option } from '@vertep/core';
import { type ActorStatus, hasEnded } from '@vertep/store';
import type { Command } from '../../activation/write.js';
import { type ActorState, statusOf } from '../../actor/state/state.js';
import type { ControlKind } from '../../actor/turn/control.js';
import { readActor } from '../reads/read.js';
import type { Drivers } from '../wiring/wire.js';
import { onPresentState } from './present.js';

export type ControlPorts = Pick<
  Drivers,
  | 'directory'
  | 'interrupts'
  | 'journals'
  | 'life'
  | 'locator'
  | 'openRequests'
  | 'registry'
  | 'residents'
  | 'shell'
  | 'storage'
  | 'work'
>;

const LONGEST_REASON = 4096;
/** A busy actor's node is asked to stand aside for this long, and for longer if a load has been slow. */
const SHORTEST_INTERRUPT_MS = 250;

const STATUS_AFTER = { pause: 'paused', resume: 'running', terminate: 'terminated' } as const;

/** The settings of `pause`, `resume`, `terminate` and `rewind`. */
export interface ControlOptions {
  /** Why it is done. The entry keeps it. */
  reason?: string | undefined;
  /** Says what the call would do, and writes nothing. */
  dryRun?: boolean | undefined;
}

/** What `pause`, `resume`, `terminate` or `rewind` did or, in a dry run, would do. */
export interface ControlReport {
  /** Whether an entry was added. It is false if the actor was as the call would leave it. */
  changed: boolean;
  /** The actor's status and position afterwards. */
  status: ActorStatus;
  position: number;
}

/** `Node.pause`, `Node.resume` and `Node.terminate`. */
export async function control(
  drivers: ControlPorts,
  kind: keyof typeof STATUS_AFTER,
  address: string,
  options: ControlOptions = {},
): Promise<ControlReport> {
  checkControlOptions(kind, options);
  const { reason, dryRun } = options;
  // Without an await when the type is known, so that a send just after this call cannot go first.
  const { actor } = drivers.directory.parse(address) ?? (await drivers.directory.require(address));
  checkIsRoot(kind, address, actor);
  if (dryRun) return readActor(drivers, actor, undefined, (state) => reportOn(kind, state));

  let report: ControlReport | undefined;
  const plan: Command['plan'] = (state) => {
    // After a commit that seemed to fail, the actor may be as that commit would have left it.
    if (report?.changed && statusOf(state) === report.status && state.position >= report.position) {
      report.position = state.position;
      return undefined;
    }
    report = reportOn(kind, state);
    return report.changed ? { kind, detail: reason === undefined ? undefined : { reason } } : undefined;
  };
  await commandAnywhere(drivers, actor, plan);
  const runsHere = drivers.life.isStarted && drivers.locator.locate(actor).kind === 'local';
  if (kind === 'terminate' && report!.changed && runsHere)
    drivers.openRequests.refuse(actor, report!.position);
  return report!;
}

function reportOn(kind: keyof typeof STATUS_AFTER, state: ActorState): ControlReport {
  const { address, position } = state;
  const status = statusOf(state);
  if (status === 'new') throw noSuchActor(address);
  if (hasEnded(status) && kind !== 'terminate') throw refused(kind, address, `it is ${status}.`);
  return hasEnded(status) || status === STATUS_AFTER[kind]
    ? { changed: false, status, position }
    : { changed: true, status: STATUS_AFTER[kind], position: position + 1 };
}

/** Runs a command, and has the actor's node stand aside if that keeps getting its writes in first. */
export function commandAnywhere(drivers: ControlPorts, actor: string, plan: Command['plan']): Promise<void> {
  return onPresentState(drivers, actor, plan, (each) => commandOrInterrupt(drivers, actor, each));
}

async function commandOrInterrupt(
  drivers: ControlPorts,
  actor: string,
  plan: Command['plan'],
): Promise<void> {
  const { residents, interrupts, locator, shell, work } = drivers;
  const requests: Promise<() => Promise<void>>[] = [];
  const beganAtMs = shell.now();
  let hasPlanned = false;
  const done = residents.command(actor, (state) => {
    const planned = plan(state);
    // A plan is asked again only when its commit has failed, most likely because another process wrote first.
    if (planned && hasPlanned) {
      const request = interrupts.request(
        actor,
        SHORTEST_INTERRUPT_MS + 2 * Math.abs(shell.now() - beganAtMs),
      );
      work.run(request);
      requests.push(request);
    }
    hasPlanned = true;
    return planned;
  });
  // This also has the owner look at the actor afterwards.
  if (locator.locate(actor).kind !== 'local') locator.placement?.holdMail?.(actor, done);
  try {
    await done;
  } finally {
    for (const request of requests) work.run(request.then((takeBack) => takeBack()));
  }
}

export function checkControlOptions(kind: ControlKind, options: ControlOptions): void {
  const isReason = (text: unknown): boolean => typeof text === 'string' && text.length <= LONGEST_REASON;
  checkOptions(kind, options, {
    reason: option.satisfying(`a string of at most ${LONGEST_REASON} characters`, isReason),
    dryRun: option.flag,
  });
}

export function checkIsRoot(kind: ControlKind, address: string, actor: string): void {
  if (actor !== address) throw refused(kind, address, `that is for a whole actor, such as ${actor}.`);
}

function noSuchActor(address: string): VertepError {
  return new VertepError('no-such-actor', `${address} has no entries. Check its key.`);
}

export function refused(kind: ControlKind, address: string, why: string, cause?: unknown): VertepError {
  return new VertepError('control-refused', `Cannot ${kind} ${address}: ${why}`, { cause });
}
