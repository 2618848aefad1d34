export type { SpawnOptions } from './node/commands/spawn.js';
export type { OpenRequest } from './node/reads/open-requests.js';
export type { TakenTransition } from './actor/turn/draft.js';
export { Address } from './common/address.js';
export * from './common/errors.js';
export * from './common/version-errors.js';
export type { Invocation } from './node/reads/invocations.js';
export type { Comparison, CountQuery, FindQuery, FoundActor, Where } from './node/search/query.js';
export { whereFromJson } from './node/search/where-json.js';
export type { HostedFound, HostedQuery, HostedWhere } from './node/search/typed-query.js';
export type { Explanation } from './node/reads/history.js';
export type { PendingTimer, UnsentMessage } from './node/reads/pending.js';
export type { VerifyOptions, VerifyReport } from './node/reads/verify.js';
export type { JournalEntry, MessageView } from './node/reads/entry-view.js';
export type { ActorView } from './node/reads/view.js';
export type { WatchOptions } from './node/reads/watch.js';
export type {
  ActorKind,
  InvocationContext,
  JobContext,
  StreamContext,
  WorkerContext,
  WorkerHandler,
} from './drivers/jobs/actor-kinds.js';
export { fnActor, streamActor } from './drivers/jobs/actor-kinds.js';
export type { JobFailure } from './drivers/jobs/failure.js';
export type { RetryOptions } from './actor/state/job.js';
export type { Job, JobsQuery } from './node/commands/jobs.js';
export type { ActorRef, EventsOf, EventsOfChart } from './node/actor-ref.js';
export type { Hosted, HostedRef, HostedType, HostedView } from './node/hosted-type.js';
export type { ControlOptions, ControlReport } from './node/commands/control.js';
export type { EraseOptions, EraseReport } from './node/commands/erase.js';
export type { DeadLetter } from './node/commands/dead-letters.js';
export type * from './common/envelope.js';
export type { Difference } from './common/difference.js';
export type { RepairReport } from './node/commands/repair.js';
export type { TurnError } from './common/turn-error.js';
export { isAskAddress } from './drivers/delivery/asks.js';
export { LocalTransport } from './drivers/delivery/local-transport.js';
export * from './drivers/delivery/mailboxes.js';
export type { Emission } from './drivers/emissions.js';
export type {
  EmissionCarrier,
  EncodedEmission,
  Location,
  PlacedSpawn,
  Placement,
  PlacementHost,
} from './drivers/placement.js';
export type * from './drivers/delivery/transport.js';
export { type Node, createNode } from './node/node.js';
export type { NodeStatus } from './drivers/life.js';
export type { Logger } from './common/logger.js';
export type { CrashPoint, NodeOptions } from './node/wiring/settings.js';
export { Shell } from './shell/shell.js';
export type { VirtualClock } from './shell/virtual.js';
export type { MigrateAllOptions, MigrationReport } from './node/commands/migrate-all.js';
export type { NewTimer } from './actor/migration/timer-map.js';
export type { Migration } from './actor/migration/migration.js';
export type { EventSchemas } from './drivers/charts/validators.js';
export type { JobOptions, WorkerOptions } from './drivers/jobs/policy.js';
export { type HandlePort, type NodeHandle, connectHandle } from './node/handle.js';
export type { OpenTelemetryApi } from './telemetry/api.js';
export { type OpenTelemetryOptions, openTelemetry } from './telemetry/open-telemetry.js';
export type * from './telemetry/telemetry.js';
export type { DeployMigration, RetainOptions, TypeOptions } from './drivers/charts/type-options.js';
export type * from './drivers/feeds/subscription.js';
