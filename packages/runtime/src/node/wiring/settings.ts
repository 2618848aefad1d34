import { type Limits, checkOptions, hasMethods, limitsOf, option } from '@vertep/core';
import type { FencingToken, Storage } from '@vertep/store';
import { type Logger, consoleLogger } from '../../common/logger.js';
import { type Mailboxes, MemoryMailboxes } from '../../drivers/delivery/mailboxes.js';
import { Shell } from '../../shell/shell.js';
import type { Telemetry } from '../../telemetry/telemetry.js';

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

const CRASH_POINTS: readonly unknown[] = ['before-append', 'after-append', 'after-ack'];
const LEVELS = ['info', 'warn', 'error'] as const;

const MAILBOXES = option.satisfying(
  '`new MemoryMailboxes()` or `new StoreMailboxes()`',
  (given) => typeof (given as Mailboxes | null)?.stored === 'boolean',
);

const NODE_OPTIONS = {
  storage: option.required(
    option.withMethods(
      'a store, such as `new MemoryStore()` or `await TiramemsuBackend.open(dir)`',
      'commit',
    ),
  ),
  actors: option.flag,
  shell: option.withMethods(
    '`Shell.real()`, or the `shell` of what `Shell.virtualTime()` returns',
    'now',
    'setTimer',
    'defer',
    'random',
    'randomId',
  ),
  idleTimeoutMs: option.atLeast(0),
  snapshotInterval: option.atLeast(0),
  fencing: option.group({
    scope: option.required(option.text),
    epoch: option.required(option.wholeNumber(0, Number.MAX_SAFE_INTEGER)),
  }),
  failureBackoffMs: option.atLeast(0),
  crashAt: option.satisfying(`one of ${CRASH_POINTS.join(', ')}`, (given) =>
    CRASH_POINTS.includes((given as { point?: unknown } | null)?.point ?? given),
  ),
  maxAttempts: option.atLeast(1),
  mailboxes: MAILBOXES,
  mailboxesForScheme: option.recordOf(MAILBOXES),
  pollIntervalMs: option.atLeast(1),
  limits: option.anything,
  logger: option.satisfying('an object with the methods info, warn and error, as `console` is', (given) =>
    LEVELS.some((level) => hasMethods(given, level)),
  ),
  telemetry: option.withMethods('what `openTelemetry(api)` returns', 'turn'),
};

/** Checks the options and fills in the defaults. */
export function settingsOf(options: NodeOptions): Settings {
  checkOptions('createNode', options, NODE_OPTIONS);
  const { crashAt } = options;
  return {
    storage: options.storage,
    actors: options.actors ?? true,
    shell: options.shell ?? Shell.real(),
    idleTimeoutMs: options.idleTimeoutMs ?? 60_000,
    snapshotInterval: options.snapshotInterval ?? 100,
    fencing: options.fencing,
    failureBackoffMs: options.failureBackoffMs ?? 1000,
    crashAt: typeof crashAt === 'string' ? { point: crashAt, after: 1 } : crashAt,
    maxAttempts: options.maxAttempts ?? 3,
    mailboxes: options.mailboxes ?? new MemoryMailboxes(),
    mailboxesForScheme: options.mailboxesForScheme ?? {},
    pollIntervalMs: options.pollIntervalMs ?? 1000,
    limits: limitsOf(options.limits),
    logger: options.logger ? completeLogger(options.logger) : consoleLogger,
    telemetry: options.telemetry,
  };
}

/** A level that a logger lacks goes to the console, so that no turn fails on a log line and none is lost. */
function completeLogger(logger: Partial<Logger>): Logger {
  const levels = LEVELS.filter((level) => hasMethods(logger, level));
  if (levels.length === 3) return logger as Logger;
  return {
    ...consoleLogger,
    ...Object.fromEntries(levels.map((level) => [level, logger[level]!.bind(logger)])),
  };
}
