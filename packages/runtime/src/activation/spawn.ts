import { VertepError, checkOptions, didYouMean, encodeValue } from '@vertep/core';
import type { Parts } from '../parts.js';
import { journal } from '../turn/turn.js';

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
export async function spawn(parts: Parts, address: string, options: SpawnOptions): Promise<void> {
  checkOptions('spawn', options, ['data', 'on', 'resume', 'spawner']);
  const { data, on, resume = true, spawner } = options;
  if (data !== undefined && (typeof data !== 'object' || data === null))
    throw new VertepError('invalid-argument', 'The `data` of spawn must be an object: { variable: value }.');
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
  if (on !== undefined && parts.placement?.spawn)
    return parts.placement.spawn(actor, { on, payload, resume, spawner });
  const spawned = parts.activations.command(actor, (activation) => {
    if (activation.state!.position === 0)
      journal(activation, 'start', undefined, payload === undefined ? undefined : { data: payload });
  });
  if (parts.activations.locate(actor).kind !== 'local') parts.placement?.holdMail?.(actor, spawned);
  return spawned;
}
