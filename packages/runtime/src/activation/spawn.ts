import { VertepError, didYouMean, encodeValue } from '@vertep/core';
import type { Parts } from '../parts.js';
import { journal } from '../turn/turn.js';

/** The settings of `spawn`. */
export interface SpawnOptions {
  /** Values for the chart's top-level `<data>`, in place of their own. */
  data?: Record<string, unknown> | undefined;
  /** The cluster member to run it on. Without a cluster it runs here. */
  on?: string | undefined;
}

/** `Node.spawn`. */
export async function spawn(parts: Parts, address: string, { data, on }: SpawnOptions): Promise<void> {
  if (parts.status !== 'started') throw parts.refusal();
  const payload = data === undefined ? undefined : encodeValue(data, parts.settings.limits);
  // Without an await when the type is known, so that a send just after this call cannot start the actor first.
  const { actor } = parts.directory.parse(address) ?? (await parts.directory.require(address));
  if (actor !== address)
    throw new VertepError('invalid-argument', `Only a virtual actor can be spawned, not ${address}.`);
  if (data !== undefined) {
    const declared = parts.registry.latestFor(actor).machine.chart.data.map(({ id }) => id);
    const stray = Object.keys(data).find((name) => !declared.includes(name));
    if (stray !== undefined) {
      throw new VertepError(
        'invalid-argument',
        `The chart of ${actor} has no top-level <data id="${stray}">${didYouMean(stray, declared) || '.'}`,
      );
    }
  }
  if (on !== undefined && parts.placement?.spawn) return parts.placement.spawn(actor, { on, payload });
  return parts.activations.command(actor, (activation) => {
    if (activation.state!.position === 0)
      journal(activation, 'start', undefined, payload === undefined ? undefined : { data: payload });
  });
}
