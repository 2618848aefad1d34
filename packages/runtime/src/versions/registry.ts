import type { StandardSchemaV1 } from '@standard-schema/spec';
import {
  type Chart,
  type ChartLoader,
  chartLoaders,
  didYouMeanIri,
  hasMethods,
  matchesDescriptor,
  statesOf,
} from '@vertep/core';
import { chartVersion } from '@vertep/rdf';
import { CorruptionError, type StoredVersion } from '@vertep/store';
import type { ChartSource } from '../actor/draft.js';
import type { ActorState } from '../actor/state.js';
import { AddressError, InUseError, MissingVersionError, RegisterError } from '../errors.js';
import type { Parts } from '../parts.js';
import { type ChartVersion, machineOf, versionOfText, versionWithLoader } from './chart-version.js';
import { checkType } from './check-type.js';
import type { Migration } from './migration.js';
import { PickedCharts } from './picked-charts.js';

/** The type under which the charts that `srcexpr` picks are stored. */
const INVOKED = 'urn:vertep:invoked';

/** Validators of payloads, by event name. */
export type EventSchemas = Record<string, StandardSchemaV1>;

/** The chart versions that this node has registered, and those that the store keeps. */
export class Registry implements ChartSource {
  readonly migrations: Map<string, Migration> = new Map();
  readonly #parts: Parts;
  readonly #compiled = new Map<string, ChartVersion>();
  #stored: StoredVersion[] = [];
  /** For each type, the version that new actors start on, if it has one. This node's own choice wins. */
  readonly #latest = new Map<string, string | undefined>();
  readonly #registered = new Map<
    string,
    { version: string; events: EventSchemas; loader: ChartLoader | undefined }
  >();
  readonly #deferred = new WeakMap<ChartVersion, string[]>();
  readonly #picked = new PickedCharts((chart) => this.#store(INVOKED, chart));

  /** The version of an actor that has no entries yet. */
  readonly placeholder: ChartVersion = {
    iri: '',
    get machine(): never {
      throw new MissingVersionError('of an actor that has no entries');
    },
  };

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async register(type: string, chart: Chart, events: EventSchemas): Promise<string> {
    const odd = Object.keys(events).find((name) => !hasMethods(events[name]?.['~standard'], 'validate'));
    if (odd !== undefined)
      throw new RegisterError(
        'invalid-schema',
        `events.${odd} of ${type} must be a Standard Schema, as zod and valibot make.`,
      );
    await this.refresh();
    checkType(type, chart, [...this.types(), type], this.#parts.settings.limits);
    const version = await this.#store(type, chart);
    this.#registered.set(type, { version, events, loader: chartLoaders.get(chart) });
    this.#latest.set(type, version);
    return version;
  }

  async #store(type: string, chart: Chart): Promise<string> {
    // A copy, so that the caller cannot change the chart behind its version.
    const json = JSON.stringify(chart);
    const loader = chartLoaders.get(chart);
    const compiled = loader ? versionWithLoader(json, loader) : versionOfText(json);
    const version = compiled.iri;
    if (!this.#compiled.has(version)) this.#compiled.set(version, compiled);
    const newest = this.#stored.findLast((stored) => stored.type === type);
    if (newest?.version === version && !newest.retired) return version;
    const stored = { version, type, chart: json, retired: false };
    const { storage, work } = this.#parts;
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
    this.#stored = await this.#parts.work.track(this.#parts.storage.versions());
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

  /** Makes sure that `version` will have these. */
  async require(iris: readonly string[]): Promise<void> {
    if (iris.every((iri) => this.#compiled.has(iri))) return;
    if (!iris.every((iri) => this.#compiled.has(iri) || this.#stored.some(({ version }) => version === iri)))
      await this.refresh();
    for (const iri of iris) this.version(iri);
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
    const rows = this.#stored.filter(({ version }) => version === iri);
    return rows.length > 0 && !rows.some(({ retired }) => !retired);
  }

  async remove(iri: string): Promise<void> {
    const { storage } = this.#parts;
    await this.refresh();
    const rows = this.#stored.filter(({ version }) => version === iri);
    if (rows.length === 0) throw new MissingVersionError(iri);
    const [user] = await storage.actors({ version: iri, status: 'running', limit: 1 });
    if (user) throw new InUseError(iri, user.address);
    for (const row of rows) if (!row.retired) await storage.putVersion({ ...row, retired: true });
    await this.refresh();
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

  /** Whether any state of an actor's chart defers an event. */
  mayDefer(state: ActorState, name: string): boolean {
    return this.deferrable(state).some((descriptor) => matchesDescriptor(descriptor, name));
  }

  /** All that the states of an actor's chart defer. */
  deferrable(state: ActorState): readonly string[] {
    const version = state.session ? state.version : this.latestFor(state.address);
    let descriptors = this.#deferred.get(version);
    if (!descriptors) {
      descriptors = Array.from(
        new Set(Array.from(statesOf(version.machine.chart), (state) => state.defer).flat()),
      );
      this.#deferred.set(version, descriptors);
    }
    return descriptors;
  }

  schemaOf(type: string, name: string): StandardSchemaV1 | undefined {
    const events = this.#registered.get(type)?.events;
    return events && Object.hasOwn(events, name) ? events[name] : undefined;
  }

  pick({ address }: ActorState, parent: Chart, src: string): { version: string } | { error: string } {
    const loader =
      chartLoaders.get(parent) ?? this.#registered.get(address.slice(0, address.lastIndexOf('/')))?.loader;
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
