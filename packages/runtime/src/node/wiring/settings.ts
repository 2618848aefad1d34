import { type Limits, checkOptions, hasMethods, invalidArgument, limitsOf } from '@vertep/core';
import type { FencingToken, Storage } from '@vertep/store';
import { type Logger, consoleLogger } from '../../common/logger.js';
import { type Mailboxes, MemoryMailboxes } from '../../drivers/delivery/mailboxes.js';
import { Shell } from '../../shell/shell.js';
import type { Telemetry } from '../../telemetry/telemetry.js';
import { atLeast } from '../../common/checks.js';

/** A moment in a turn at which a node can pretend to crash. */
export type CrashPoint = 'before-append' | 'after-append' | 'after-ack';

/** The settings of `createNode`. */
export interface NodeOptions {
  storage: Storage;
  /** Set to false for a node that runs jobs and no actors. */
  actors?: boolean | undefined;
  /** The real clock, by default. */
  shell?: Shell | undefined;
  /** An actor with nothing to do for this long is deactivated. 60,000 by default. */
  idleTimeoutMs?: number | undefined;
  /** A snapshot every this many entries; 0 for none. 100 by default. */
  snapshotInterval?: number | undefined;
  /** The token that every append carries. A cluster sets its own. */
  fencing?: FencingToken | undefined;
  /** The wait after a failed turn, and the longest between retries of a storage fault. 1,000 by default. */
  failureBackoffMs?: number | undefined;
  /** Crashes the node at its first entry or, with `after`, at that one of the entries it makes. For tests. */
  crashAt?: CrashPoint | { point: CrashPoint; after: number } | undefined;
  /** A message whose turn fails this many times becomes a dead letter. 3 by default. */
  maxAttempts?: number | undefined;
  /** Where messages wait. In memory, by default. */
  mailboxes?: Mailboxes | undefined;
  /** Mailboxes for the actors of an IRI scheme, in place of `mailboxes`. */
  mailboxesForScheme?: Record<string, Mailboxes> | undefined;
  /** How often the node looks for what other processes wrote. 1,000 by default. */
  pollIntervalMs?: number | undefined;
  limits?: Partial<Limits> | undefined;
  /** `console`, by default. */
  logger?: Logger | undefined;
  /** Where spans and metrics go, such as `openTelemetry(api)`. Nowhere, by default. */
  telemetry?: Telemetry | undefined;
}

/** Every setting, with its default filled in. */
export interface Settings {
  storage: Storage;
  actors: boolean;
  shell: Shell;
  idleTimeoutMs: number;
  snapshotInterval: number;
  fencing: FencingToken | undefined;
  failureBackoffMs: number;
  crashAt: { point: CrashPoint; after: number } | undefined;
  maxAttempts: number;
  mailboxes: Mailboxes;
  mailboxesForScheme: Record<string, Mailboxes>;
  pollIntervalMs: number;
  limits: Limits;
  logger: Logger;
  telemetry: Telemetry | undefined;
}

const CRASH_POINTS: readonly string[] = ['before-append', 'after-append', 'after-ack'];

/** Checks the options and fills in the defaults. */
export function settingsOf(options: NodeOptions): Settings {
  if (typeof options?.storage?.commit !== 'function') {
    throw invalidArgument(
      'createNode needs a `storage`, such as `new MemoryStore()` or `await TiramemsuBackend.open(dir)`.',
    );
  }
  const crashAt =
    typeof options.crashAt === 'string' ? { point: options.crashAt, after: 1 } : options.crashAt;
  if (crashAt && !CRASH_POINTS.includes(crashAt.point)) {
    throw invalidArgument(`crashAt must be one of ${CRASH_POINTS.join(', ')}.`);
  }
  const settings: Settings = {
    storage: options.storage,
    actors: options.actors ?? true,
    shell: options.shell ?? Shell.real(),
    idleTimeoutMs: atLeast(0, 'idleTimeoutMs', options.idleTimeoutMs ?? 60_000),
    snapshotInterval: atLeast(0, 'snapshotInterval', options.snapshotInterval ?? 100),
    fencing: options.fencing,
    failureBackoffMs: atLeast(0, 'failureBackoffMs', options.failureBackoffMs ?? 1000),
    crashAt,
    maxAttempts: atLeast(1, 'maxAttempts', options.maxAttempts ?? 3),
    mailboxes: options.mailboxes ?? new MemoryMailboxes(),
    mailboxesForScheme: options.mailboxesForScheme ?? {},
    pollIntervalMs: atLeast(1, 'pollIntervalMs', options.pollIntervalMs ?? 1000),
    limits: limitsOf(options.limits),
    logger: options.logger ? completeLogger(options.logger) : consoleLogger,
    telemetry: options.telemetry,
  };
  if (settings.telemetry && typeof settings.telemetry.turn !== 'function')
    throw invalidArgument('telemetry must be what `openTelemetry(api)` returns.');
  if (!hasMethods(settings.shell, 'now', 'setTimer', 'defer', 'random', 'randomId'))
    throw invalidArgument(
      'shell must be `Shell.real()`, or the `shell` of what `Shell.virtualTime()` returns.',
    );
  if (typeof settings.actors !== 'boolean') throw invalidArgument('`actors` must be true or false.');
  const { fencing } = settings;
  if (fencing && (typeof fencing.scope !== 'string' || !Number.isSafeInteger(fencing.epoch)))
    throw invalidArgument('fencing must be { scope, epoch }: an IRI and a whole number.');
  checkOptions('createNode', options, Object.keys(settings));
  for (const mailboxes of [settings.mailboxes, ...Object.values(settings.mailboxesForScheme)]) {
    if (typeof mailboxes.stored !== 'boolean') {
      throw invalidArgument('mailboxes must be `new MemoryMailboxes()` or `new StoreMailboxes()`.');
    }
  }
  return settings;
}

/** A level that a logger lacks goes to the console, so that no turn fails on a log line and none is lost. */
function completeLogger(logger: Partial<Logger>): Logger {
  const levels = (['info', 'warn', 'error'] as const).filter((level) => hasMethods(logger, level));
  if (levels.length === 0)
    throw invalidArgument('logger must have the methods info, warn and error, as `console` does.');
  if (levels.length === 3) return logger as Logger;
  return {
    ...consoleLogger,
    ...Object.fromEntries(levels.map((level) => [level, logger[level]!.bind(logger)])),
  };
}
