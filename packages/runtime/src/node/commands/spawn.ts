import { VertepError, checkOptions, didYouMean, encodeValue, option } from '@vertep/core';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<Drivers, 'directory' | 'life' | 'locator' | 'registry' | 'residents' | 'settings'>;

/** The settings of `spawn`. */
export interface SpawnOptions {
  /** Values for the chart's top-level `<data>`, in place of their own. */
  data?: Record<string, unknown> | undefined;
  /** For an XState machine: its input. */
  input?: unknown;
  /** For an XState machine: what `getPersistedSnapshot` gave. The actor goes on from there. */
  snapshot?: unknown;
  /** With `snapshot`: when its states were entered, from which their `after` timers count. Now, by default. */
  enteredAt?: Date | number | undefined;
  /** The cluster member to run it on. Without a cluster it runs here. */
  on?: string | undefined;
  /** With `on`: whether it resumes on a survivor if that member is lost. If not, it is down for good. True by default. */
  resume?: boolean | undefined;
  /** With `resume: false`: the actor that gets `vt:down` if the member is lost. */
  spawner?: string | undefined;
}

/** `Node.spawn`. */
export async function spawn(drivers: Ports, address: string, options: SpawnOptions): Promise<void> {
  checkOptions('spawn', options, {
    data: option.recordOf(option.anything),
    input: option.anything,
    snapshot: option.anything,
    enteredAt: option.anything,
    on: option.text,
    resume: option.flag,
    spawner: option.text,
  });
  const { data, input, snapshot, enteredAt, on, resume = true, spawner } = options;
  if (!drivers.life.isStarted) throw drivers.life.refusal();
  const forEngine = [input, snapshot, enteredAt].some((option) => option !== undefined);
  const given = forEngine ? { input, snapshot, enteredAt } : data;
  const payload = given === undefined ? undefined : encodeValue(given, drivers.settings.limits);
  // Without an await when the type is known, so that a send just after this call cannot start the actor first.
  const { actor } = drivers.directory.parse(address) ?? (await drivers.directory.require(address));
  if (actor !== address)
    throw new VertepError('invalid-argument', `Only a virtual actor can be spawned, not ${address}.`);
  const chart = given && drivers.registry.latestFor(actor).machine.chart;
  if (chart && (chart.engine ? data : forEngine)) {
    const [wanted, not] = chart.engine
      ? ['`input` or `snapshot`', '`data`']
      : ['`data`', '`input` or `snapshot`'];
    throw new VertepError('invalid-argument', `A spawn of ${actor} takes ${wanted}, not ${not}.`);
  }
  // A typed chart knows its variables only once it has started, and checks them then.
  if (data && chart && chart.datamodel !== 'functions') {
    const declared = chart.data.map(({ id }) => id);
    const stray = Object.keys(data).find((name) => !declared.includes(name));
    if (stray !== undefined) {
      throw new VertepError(
        'invalid-argument',
        `The chart of ${actor} has no top-level <data id="${stray}">${didYouMean(stray, declared) || '.'}`,
      );
    }
  }
  if (on !== undefined && drivers.locator.placement?.spawn)
    return drivers.locator.placement.spawn(actor, { on, payload, resume, spawner });
  const detail = payload === undefined ? undefined : { data: payload };
  const spawned = drivers.residents.command(actor, ({ position }) =>
    position === 0 ? { kind: 'start', detail: detail && { ...detail } } : undefined,
  );
  if (drivers.locator.locate(actor).kind !== 'local') drivers.locator.placement?.holdMail?.(actor, spawned);
  return spawned;
}
