import type { Chart, ChartLoader } from '@vertep/core';
import type { Migration } from '../../actor/migration/migration.js';
import type { ChartVersion } from '../../actor/state/chart-version.js';
import { deploys } from './chart-code.js';
import type { Deploy, Supply } from './deploy.js';
import type { Validators } from './validators.js';

/** What `registerType` was given for a type on this node. */
export interface Registration {
  version: string;
  /** A type that takes any event has none. */
  validators: Validators | undefined;
  errors: Chart['errors'];
  loader: ChartLoader | undefined;
  /** A type that was given no typed chart has none. */
  deploy: Deploy | undefined;
  /** With `migrate`: how to leave each version that was stored before this one. */
  migrations: Map<string, Migration> | undefined;
}

/** The present registration of each type on this node. */
export class Registrations {
  readonly #byType = new Map<string, Registration>();
  /** Stands for the deploy of a type that has none here. */
  #noDeploy: Deploy | undefined;
  #anyMigrates = false;
  /** Each turn asks more than once, and an actor often has several turns in a row. */
  #lastActor: string | undefined;
  #lastType = '';
  #last: Registration | undefined;

  set(type: string, registration: Registration): void {
    this.#byType.set(type, registration);
    this.#anyMigrates ||= registration.migrations !== undefined;
    this.#lastActor = this.#last = undefined;
  }

  get(type: string): Registration | undefined {
    return this.#byType.get(type);
  }

  ofActor(actor: string): Registration | undefined {
    if (actor === this.#lastActor) return this.#last;
    this.#lastActor = actor;
    // To cut the type out and hash it takes longer than to see that it is the last one again.
    const [end, type] = [actor.lastIndexOf('/'), this.#lastType];
    if (end !== type.length || !actor.startsWith(type)) this.#lastType = actor.slice(0, end);
    return (this.#last = this.#byType.get(this.#lastType));
  }

  /** The functions that an actor has here, unless its chart is not a typed one. */
  supplyFor(actor: string, version: ChartVersion): Supply | undefined {
    if (version.machine.chart.datamodel !== 'functions') return undefined;
    const deploy =
      this.ofActor(actor)?.deploy ?? (this.#noDeploy ??= new deploys.loaded.Deploy('', undefined));
    return deploy.supplyFor(version);
  }

  dueMigration(actor: string, version: ChartVersion): Migration | undefined {
    return this.#anyMigrates ? this.ofActor(actor)?.migrations?.get(version.iri) : undefined;
  }
}
