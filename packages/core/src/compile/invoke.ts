import type { Invoke } from '../chart/model.js';
import { ActionError } from '../step/action-error.js';
import type { InvokeEffect } from '../step/effects.js';
import { compileBlocks, raisingErrors } from './actions.js';
import { compileText, type Site } from './attributes.js';
import { compileFields, compileValue } from './payload.js';
import type { CompiledInvoke, Executable } from './state.js';

const CHART_TYPES = new Set(['scxml', 'http://www.w3.org/TR/scxml/', 'http://www.w3.org/TR/scxml']);

/** An `<invoke>`, the `index`th of its state. */
export function compileInvoke(site: Site, stateId: string, invoke: Invoke, index: number): CompiledInvoke {
  const typeName = compileText(site, 'type', invoke.type, invoke.typeExpr);
  const src = compileText(site, 'src', invoke.src, invoke.srcExpr);
  const content = compileValue(site, invoke.content?.expr, invoke.content?.text);
  const fields = compileFields(site, invoke);
  const storeId = invoke.idLocation === undefined ? undefined : site.code.location(invoke.idLocation);

  const start: Executable = (run) => {
    const { session } = run;
    const invokeId = invoke.id ?? `${stateId}.${++session.invokeCount}`;
    if (session.invocations?.has(invokeId)) {
      throw new ActionError(`an invocation \`${invokeId}\` is already running; give this one another id`);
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
    (session.invocations ??= new Map()).set(invokeId, { stateId, index });
    run.emit(effect);
  };
  return {
    start: raisingErrors(site, start),
    finalize: compileFinalize(site, invoke),
    autoforward: invoke.autoforward,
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
