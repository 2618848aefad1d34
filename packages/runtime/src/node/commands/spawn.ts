import { VertepError, checkOptions, didYouMean, encodeValue, option } from '@vertep/core';
import type { Drivers } from '../wiring/wire.js';

/** The settings of `spawn`. */
export interface SpawnOptions {
  /** Values for the chart's top-level `<data>`, in place of their own. */
  data?: Record<string, unknown> | undefined;
  /** The cluster member to run it on. Without a cluster it runs here. */
  on?: string | undefined;
  /** With `on`: whether it resumes on a survivor if that member is lost. If not, it is down for good. True by default. */
  resume?: boolean | undefined;
  /** With `resume: false`: the actor that gets `vt:down` if the member is lost. */
  spawner?: string | undefined;
}

/** `Node.spawn`. */
export async function spawn(drivers: Drivers, address: string, options: SpawnOptions): Promise<void> {
  checkOptions('spawn', options, {
    data: option.recordOf(option.anything),
    on: option.text,
    resume: option.flag,
    spawner: option.text,
  });
  const { data, on, resume = true, spawner } = options;
  if (!drivers.life.isStarted) throw drivers.life.refusal();
  const payload = data === undefined ? undefined : encodeValue(data, drivers.settings.limits);
  // Without an await when the type is known, so that a send just after this call cannot start the actor first.
  const { actor } = drivers.directory.parse(address) ?? (await drivers.directory.require(address));
  if (actor !== address)
    throw new VertepError('invalid-argument', `Only a virtual actor can be spawned, not ${address}.`);
  const chart = data && drivers.registry.latestFor(actor).machine.chart;
  // A typed chart knows its variables only once it has started, and checks them then.
  if (chart && chart.datamodel !== 'functions') {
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
