import { statesOf } from '@vertep/core';
import type { JournalStore } from '@vertep/store';
import { checkMapping } from '../../actor/migration/check.js';
import { type Migration, checkShape } from '../../actor/migration/migration.js';
import { planner } from '../../actor/migration/planner.js';
import type { ChartSource, ChartVersion } from '../../actor/state/chart-version.js';
import { RegisterError } from '../../common/errors.js';
import type { Logger } from '../../common/logger.js';
import { Deploy } from './deploy.js';
import type { DeployMigration, TypeOptions } from './type-options.js';

const PAGE = 1000;
const MOST_NAMED = 10;

/** A registration that is about to be made, over the versions that the store has of its type. */
interface Rollout {
  type: string;
  next: ChartVersion;
  older: ChartVersion[];
  storage: Pick<JournalStore, 'actors'>;
}

interface Ports {
  storage: Rollout['storage'];
  logger: Logger;
  charts: Pick<ChartSource, 'version'>;
}

interface Proposal extends Pick<Rollout, 'type' | 'next'> {
  /** The versions of the type that it concerns, oldest first. */
  stored: string[];
  deploy: Deploy | undefined;
  migrate: TypeOptions['migrate'];
  /** Whether a version that is stored already stays behind those that came after it. */
  keepsPlace: boolean;
}

/** Refuses a registration that running actors could not follow. With `migrate`, it gives their migrations. */
export async function checkDeploy(
  { storage, logger, charts }: Ports,
  { type, next, stored, deploy, migrate, keepsPlace }: Proposal,
): Promise<Map<string, Migration> | undefined> {
  const place = migrate && keepsPlace ? stored.lastIndexOf(next.iri) : -1;
  if (place >= 0 && place < stored.length - 1) logger.warn(notRolledBack(type, stored.at(-1)!));
  const iris = new Set((place < 0 ? stored : stored.slice(0, place)).filter((iri) => iri !== next.iri));
  const rollout = { type, next, older: Array.from(iris, (iri) => charts.version(iri)), storage };
  if (migrate) return migrationsOf(rollout, migrate === true ? {} : migrate);
  await checkFunctions(rollout, deploy ?? new Deploy(type, undefined));
  return undefined;
}

/** The warning for a `migrate` to a version that is older than another. */
function notRolledBack(type: string, newer: string): string {
  return `${type} has the newer version ${newer}, whose actors are not moved back. To roll back, register with { migrate: { rollback: true } }.`;
}

/** Refuses a deploy that would leave a running actor without a function. */
async function checkFunctions(rollout: Rollout, deploy: Deploy): Promise<void> {
  const { type, older } = rollout;
  const problems: string[] = [];
  for (const version of older) {
    const { missing } = deploy.supplyFor(version);
    const count = missing.length === 0 ? 0 : await countRunning(rollout, version.iri);
    if (count === 0) continue;
    const named = missing.slice(0, MOST_NAMED).map((reference) => `\`${reference}\``);
    const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : '';
    const actors = count === 1 ? '1 running actor' : `${count} running actors`;
    problems.push(`The version ${version.iri} has ${actors}, and would lack ${named.join(', ')}${more}.`);
  }
  if (problems.length === 0) return;
  throw new RegisterError(
    'missing-functions',
    `${type} is not registered. ${problems.join(' ')} Keep the older chart at hand with { previous: [olderChart] }, ` +
      'or move its actors with { migrate: true }. A named function may also just stay in setup.',
  );
}

/** The migration from each older version. It refuses one that could not move the actors that run on that version. */
async function migrationsOf(rollout: Rollout, given: DeployMigration): Promise<Map<string, Migration>> {
  const { type, next, older } = rollout;
  const { rollback: _, ...options } = given;
  checkShape({ ...options, iri: `of ${type}`, from: type, to: next.iri } as Migration);
  await planner.load();
  const known = new Set(older.flatMap(idsOf));
  const migrations = new Map<string, Migration>();
  for (const from of older) {
    const { transform } = options;
    const migration: Migration = {
      ...options,
      iri: `urn:vertep:deploy:${next.iri.split(':').at(-1)}`,
      from: from.iri,
      to: next.iri,
      renameStates: renamesFor(from, next, options.renameStates ?? {}, known),
      transform: transform && ((data) => transform(data, { from: from.iri })),
    };
    migrations.set(from.iri, migration);
    if ((await countRunning(rollout, from.iri, 1)) > 0) checkMapping(migration, from.machine, next.machine);
  }
  return migrations;
}

/**
 * One list of renames serves all the older versions, so each takes those that concern it. In a typed chart, the states
 * inside a renamed one get new ids too.
 */
function renamesFor(
  from: ChartVersion,
  next: ChartVersion,
  renames: Record<string, string>,
  known: ReadonlySet<string>,
): Record<string, string> {
  const [ids, nextIds] = [new Set(idsOf(from)), new Set(idsOf(next))];
  const found = new Map(Object.entries(renames).filter(([id]) => ids.has(id) || !known.has(id)));
  for (const id of from.machine.chart.datamodel === 'functions' ? ids : []) {
    const dot = id.lastIndexOf('.');
    const parent = dot < 0 || found.has(id) ? undefined : found.get(id.slice(0, dot));
    if (parent !== undefined && nextIds.has(parent + id.slice(dot))) found.set(id, parent + id.slice(dot));
  }
  return Object.fromEntries(found);
}

function idsOf({ machine }: ChartVersion): string[] {
  return Array.from(statesOf(machine.chart), ({ id }) => id);
}

/** Counts the actors of a version that have not ended, and stops at `most` or soon after. */
async function countRunning({ storage, type }: Rollout, version: string, most = Infinity): Promise<number> {
  let count = 0;
  for (const status of ['running', 'paused'] as const) {
    for (let after: string | undefined; count < most;) {
      const limit = Math.min(PAGE, most);
      const page = await storage.actors({ type, version, status, after, limit });
      count += page.length;
      if (page.length < limit) break;
      after = page.at(-1)!.address;
    }
  }
  return count;
}
