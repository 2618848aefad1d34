import {
  type Chart,
  type ChartFunctions,
  attachedCode,
  chartLoaders,
  didYouMeanIri,
  formatDiagnostic,
  type Limits,
} from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import { CorruptionError, type JournalStore, type Message, type StoredVersion } from '@vertep/store';
import { AddressError, MigrateError, MissingVersionError } from '../../common/errors.js';
import {
  type ChartVersion,
  machineOf,
  typedCode,
  versionOfText,
  versionWithLoader,
} from '../../actor/state/chart-version.js';
import { engines } from '../../actor/turn/engines.js';
import { checkType } from './check-type.js';
import { deploys, isTyped, lacksCode, loadChartCode } from './chart-code.js';
import type { Deploy } from './deploy.js';
import { type Registration, Registrations } from './registrations.js';
import type { TypeOptions } from './type-options.js';
import type { Migration } from '../../actor/migration/migration.js';
import { PickedCharts } from './picked-charts.js';
import type { Charts } from '../../activation/context.js';
import type { Logger } from '../../common/logger.js';
import type { Work } from '../../shell/work.js';
import { type EventCheck, LATER, withoutMark } from './unchecked.js';
import type { EventSchemas } from './validators.js';
import { OnFirstUse } from '../../actor/state/on-first-use.js';

/** The type under which the charts that `srcexpr` picks are stored. */
const INVOKED = 'urn:vertep:invoked';

const NONE: readonly never[] = [];

const validation = new OnFirstUse(() => import('./validators.js'));

interface Ports {
  storage: Pick<JournalStore, 'versions' | 'putVersion' | 'actors'>;
  work: Work;
  logger: Logger;
  limits: Limits;
}

/** The chart versions that this node has registered, and those that the store keeps. */
export class Registry implements Charts {
  readonly #migrations = new Map<string, Migration>();
  readonly #ports: Ports;
  readonly #compiled = new Map<string, ChartVersion>();
  #stored: StoredVersion[] = [];
  /** For each type, the version that new actors start on, if it has one. This node's own choice wins. */
  readonly #latest = new Map<string, string | undefined>();
  readonly #registered = new Registrations();
  /** The types of which the store has a typed chart. */
  #typed = new Set<string>();
  readonly #picked = new PickedCharts((chart) => this.#store(INVOKED, chart));

  /** The version of an actor that has no entries yet. */
  readonly placeholder: ChartVersion = {
    iri: '',
    get machine(): never {
      throw new MissingVersionError('of an actor that has no entries');
    },
  };

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  async register(type: string, chart: Chart, options: TypeOptions): Promise<Registration> {
    const { errors, previous, migrate } = options;
    await this.refresh();
    const warnings = await checkType(type, chart, [...this.types(), type], this.#ports.limits, errors);
    for (const warning of warnings)
      this.#ports.logger.warn(`The chart of ${type}: ${formatDiagnostic(warning)}`, { diagnostic: warning });
    const bringsCode = chart.datamodel === 'functions' || attachedCode.has(chart) || previous !== undefined;
    if (bringsCode && !(deploys.ifLoaded && typedCode.ifLoaded))
      await this.#ports.work.track(loadChartCode());
    const deploy = bringsCode ? new deploys.loaded.Deploy(type, chart, previous) : undefined;
    const events = { ...(deploy?.events() as EventSchemas), ...options.events };
    const isClosed = attachedCode.get(chart)?.events !== undefined;
    let validators: Registration['validators'];
    if (isClosed || Object.keys(events).length > 0) {
      const { Validators } = await this.#ports.work.track(validation.load());
      validators = new Validators(type, events, chart, this.#ports.limits, isClosed);
    }
    // A node that restarts during a rolling deploy registers its older version again. That is no rollback.
    const isRollback = typeof migrate === 'object' && migrate.rollback === true;
    const keepsPlace = !isRollback && (Boolean(migrate) || chart.datamodel === 'functions');
    const migrations = await this.#checkDeploy(type, chart, deploy, migrate, keepsPlace);
    const version = await this.#store(type, chart, keepsPlace);
    const registration = { version, validators, errors, loader: chartLoaders.get(chart), deploy, migrations };
    this.#registered.set(type, registration);
    this.#latest.set(type, version);
    return registration;
  }

  /** Checks a registration against the actors that run on other versions of its type. */
  async #checkDeploy(
    type: string,
    chart: Chart,
    deploy: Deploy | undefined,
    migrate: TypeOptions['migrate'],
    keepsPlace: boolean,
  ): Promise<Registration['migrations']> {
    const concerned = this.#stored.filter(
      (stored) => stored.type === type && !stored.retired && (migrate || isTyped(stored.chart)),
    );
    if (concerned.length === 0 && !migrate) return undefined;
    const next = versionOfText(JSON.stringify(chart));
    if (!migrate && concerned.every(({ version }) => version === next.iri)) return undefined;
    const { storage, work, logger } = this.#ports;
    const { checkDeploy } = await import('./check-deploy.js');
    const stored = concerned.map(({ version }) => version);
    return work.track(
      checkDeploy({ storage, logger, charts: this }, { type, next, stored, deploy, migrate, keepsPlace }),
    );
  }

  async #store(type: string, chart: Chart, keepsPlace = false): Promise<string> {
    // A copy, so that the caller cannot change the chart behind its version.
    const json = JSON.stringify(chart);
    if (lacksCode(json)) await this.#ports.work.track(loadChartCode());
    const loader = chartLoaders.get(chart);
    const compiled = loader ? versionWithLoader(json, loader) : versionOfText(json);
    const version = compiled.iri;
    if (!this.#compiled.has(version)) this.#compiled.set(version, compiled);
    const last = this.#stored.findLast(
      (stored) => stored.type === type && (!keepsPlace || stored.version === version),
    );
    if (last?.version === version && !last.retired) return version;
    const stored = { version, type, chart: json, retired: false };
    const { storage, work } = this.#ports;
    // Changing `retired` leaves the order alone, so a retired version takes two steps to be the latest again.
    const revived = this.#stored.some(
      (other) => other.version === version && other.type === type && other.retired,
    );
    if (revived) await work.track(storage.putVersion(stored));
    await work.track(storage.putVersion(stored));
    this.#stored.push(stored);
    return version;
  }

  /** Reads what other processes have registered. */
  async refresh(): Promise<void> {
    const { storage, work } = this.#ports;
    const rows = await work.track(storage.versions());
    // They are read again after the load, since this node may have stored another meanwhile.
    if (rows.some(({ chart }) => lacksCode(chart)))
      return work.track(loadChartCode()).then(() => this.refresh());
    this.#stored = rows;
    this.#typed = new Set(this.#stored.filter(({ chart }) => isTyped(chart)).map(({ type }) => type));
    const usable = new Map<string, string[]>();
    for (const { type, version, retired } of this.#stored) {
      if (type !== INVOKED) usable.set(type, [...(usable.get(type) ?? []), ...(retired ? [] : [version])]);
    }
    for (const [type, versions] of usable) {
      const own = this.#registered.get(type)?.version;
      const retired = this.#stored.some(
        (stored) => stored.type === type && stored.version === own && stored.retired,
      );
      this.#latest.set(type, own === undefined || retired ? versions.at(-1) : own);
    }
  }

  /** Makes sure that `version` will have these. It gives a promise only if it must read the store, or load code. */
  require(iris: readonly string[]): Promise<void> | undefined {
    const compile = (): Promise<void> | undefined => {
      const hasEngine = iris.map((iri) => this.version(iri)).some(({ machine }) => machine.chart.engine);
      return hasEngine && !engines.ifLoaded
        ? this.#ports.work.track(engines.load().then(() => {}))
        : undefined;
    };
    const isAtHand = (iri: string): boolean =>
      this.#compiled.has(iri) || this.#stored.some(({ version }) => version === iri);
    return iris.every(isAtHand) ? compile() : this.refresh().then(compile);
  }

  version(iri: string): ChartVersion {
    let version = this.#compiled.get(iri);
    if (!version) {
      const chart = parseChart(this.#stored.find((stored) => stored.version === iri));
      if (!chart) throw new MissingVersionError(iri);
      this.#compiled.set(iri, (version = { iri, machine: machineOf(chart) }));
    }
    return version;
  }

  isRetired(iri: string): boolean {
    const rows = this.rowsOf(iri);
    return rows.length > 0 && !rows.some(({ retired }) => !retired);
  }

  /** A version's rows in the store, as last read: one for each type that has it. */
  rowsOf(iri: string): StoredVersion[] {
    return this.#stored.filter(({ version }) => version === iri);
  }

  hasType(type: string): boolean {
    return this.#latest.has(type);
  }

  /** Refuses a type that neither this node nor the store knows. */
  async requireType(type: string): Promise<void> {
    if (!this.hasType(type)) await this.refresh();
    if (this.hasType(type)) return;
    const hint = didYouMeanIri(String(type), this.types()) || '.';
    throw new AddressError('unknown-type', `No chart type ${type} is registered${hint}`);
  }

  types(): string[] {
    return Array.from(this.#latest.keys());
  }

  /** The version that an actor with no entries would start on. */
  latestFor(actor: string): ChartVersion {
    const type = actor.slice(0, actor.lastIndexOf('/'));
    const iri = this.#latest.get(type);
    if (iri === undefined)
      throw new AddressError(
        'unknown-type',
        `${type} has no version to start ${actor} on. Call registerType.`,
      );
    return this.version(iri);
  }

  /** Makes sure that `latestFor` will succeed. */
  async requireLatestFor(actor: string): Promise<void> {
    if (!this.#latest.get(actor.slice(0, actor.lastIndexOf('/')))) await this.refresh();
    this.latestFor(actor);
  }

  addMigration(migration: Migration): void {
    this.#migrations.set(migration.iri, { ...migration });
  }

  migration(iri: string): Migration {
    const migration = this.#migrations.get(iri);
    if (migration) return migration;
    throw new MigrateError(
      'unknown-migration',
      `No migration ${iri} is registered. Call registerMigration first.`,
    );
  }

  validatorsOf(type: string): EventCheck | undefined {
    const registration = this.#registered.get(type);
    if (registration) return registration.validators;
    return this.#typed.has(type) ? LATER : undefined;
  }

  /** Whether an actor's event names may have spaces, as those of another library's machine may. */
  takesSpaces(actor: string): boolean {
    const iri = this.#latest.get(actor.slice(0, actor.lastIndexOf('/')));
    return iri !== undefined && this.version(iri).machine.chart.engine !== undefined;
  }

  errorsOption(actor: string): Chart['errors'] {
    return this.#registered.ofActor(actor)?.errors;
  }

  functionsFor(actor: string, version: ChartVersion): ChartFunctions | undefined {
    return this.#registered.supplyFor(actor, version)?.functions;
  }

  missingFunctions(actor: string, version: ChartVersion): readonly string[] {
    return this.#registered.supplyFor(actor, version)?.missing ?? NONE;
  }

  dueMigration(actor: string, version: ChartVersion): Migration | undefined {
    return this.#registered.dueMigration(actor, version);
  }

  checkLate(actor: string, message: Message): Message | Error {
    return this.#registered.ofActor(actor)?.validators?.checkLate(actor, message) ?? withoutMark(message);
  }

  pick(address: string, parent: Chart, src: string): { version: string } | { error: string } {
    const loader = chartLoaders.get(parent) ?? this.#registered.ofActor(address)?.loader;
    return this.#picked.pick(loader, src);
  }
}

/** The chart of a stored version, unless it is missing or no longer has that version. */
function parseChart(stored: StoredVersion | undefined): Chart | undefined {
  if (!stored) return undefined;
  try {
    const chart = JSON.parse(stored.chart) as Chart;
    if (chartVersion(chart) === stored.version) return chart;
  } catch (cause) {
    throw new CorruptionError(
      `The stored chart of ${stored.version} is damaged. Register that chart again.`,
      { cause },
    );
  }
  throw new CorruptionError(
    `The stored chart of ${stored.version} has been changed. Register that chart again.`,
  );
}
