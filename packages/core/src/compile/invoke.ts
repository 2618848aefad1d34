import type { Invoke } from '../chart/model.js';
import type { CompiledInvoke, CompiledTransition } from '../configuration/state.js';
import { ActionError } from '../execution/action-error.js';
import type { InvokeEffect } from '../execution/effects.js';
import type { Executable } from '../execution/run.js';
import { compileBlocks, raisingErrors } from './actions.js';
import { compileDuration, compileText, type Site, withoutBlanks } from './attributes.js';
import { compileFields, compileValue } from './payload.js';

const CHART_TYPES = new Set(['scxml', 'http://www.w3.org/TR/scxml/', 'http://www.w3.org/TR/scxml']);

/** An `<invoke>`, the `index`th of its state. */
export function compileInvoke(site: Site, stateId: string, invoke: Invoke, index: number): CompiledInvoke {
  const optional = ['type', 'typeExpr', 'src', 'srcExpr', 'idLocation'] as const;
  const start = withoutBlanks(invoke, optional, (filled) => compileStart(site, stateId, filled, index));
  return {
    start: raisingErrors(site, start),
    finalize: compileFinalize(site, invoke),
    autoforward: invoke.autoforward,
  };
}

/** Narrows a guard to the event that ends the `index`th invocation of a state. */
export function whenEnded(
  stateId: string,
  index: number,
  guard: CompiledTransition['guard'],
): CompiledTransition['guard'] {
  return (run) => run.ended?.stateId === stateId && run.ended.index === index && (!guard || guard(run));
}

function compileStart(site: Site, stateId: string, invoke: Invoke, index: number): Executable {
  const typeName = compileText(site, 'type', invoke.type, invoke.typeExpr);
  const src = compileText(site, 'src', invoke.src, invoke.srcExpr);
  const content = compileValue(site, invoke.content?.expr, invoke.content?.text);
  const fields = compileFields(site, invoke);
  const timeout =
    invoke.timeoutExpr === undefined
      ? undefined
      : compileDuration(site, 'timeout', undefined, invoke.timeoutExpr);
  const storeId = invoke.idLocation === undefined ? undefined : site.code.location(invoke.idLocation);

  return (run) => {
    const { session } = run;
    const invokeId = invoke.id ?? `${stateId}.${++session.invokeCount}`;
    if (session.invocations?.has(invokeId)) {
      throw new ActionError(
        'duplicate-invocation',
        `an invocation \`${invokeId}\` is already running; give this one another id`,
      );
    }
    storeId?.(run, invokeId);
    const type = typeName(run);
    const effect: InvokeEffect = {
      kind: 'invoke',
      invokeId,
      stateId,
      index,
      invoke,
      type: type !== undefined && CHART_TYPES.has(type) ? undefined : type,
      src: src(run),
      content: run.copy(content(run)),
      data: run.copy(fields(run)),
    };
    // A time that has run out is the shortest that there is.
    if (timeout) effect.timeoutMs = Math.max(1, timeout(run)!);
    (session.invocations ??= new Map()).set(invokeId, { stateId, index });
    run.emit(effect);
  };
}

/** An empty `<finalize>` copies returned values back to the locations they were passed from (SCXML 6.5.2). */
function compileFinalize(site: Site, { finalize, namelist, params }: Invoke): Executable | undefined {
  if (!finalize) return undefined;
  if (finalize.length > 0) return compileBlocks(site, [finalize]);
  const returns = [...namelist.map((name) => ({ name, location: name })), ...params].flatMap(
    ({ name, location }) => (location === undefined ? [] : [{ name, assign: site.code.location(location) }]),
  );
  return raisingErrors(site, (run) => {
    const data = run.event?.data;
    if (typeof data !== 'object' || data === null) return;
    for (const { name, assign } of returns) {
      if (Object.hasOwn(data, name)) assign(run, Reflect.get(data, name));
    }
  });
}
