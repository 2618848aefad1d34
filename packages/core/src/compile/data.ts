import type { Chart, DataDeclaration } from '../chart/model.js';
import type { ChartCode } from '../datamodel/datamodel.js';
import { ActionError } from '../step/action-error.js';
import type { Macrostep } from '../step/macrostep.js';
import { raisingErrors } from './actions.js';
import type { Evaluate, Site } from './attributes.js';
import { compileValue } from './payload.js';
import type { StateTree } from './tree.js';

type Binding = (run: Macrostep, overrides?: Record<string, unknown>) => void;

/** Gives `<data>` elements their values. One that fails raises `error.execution` and stays as it was. */
export function compileBinding(site: Site, declarations: DataDeclaration[]): Binding {
  const variables = declarations.map((declaration) => ({
    id: declaration.id,
    assign: site.code.variable(declaration.id),
    value: initialValue(site, declaration),
  }));
  return (run, overrides) => {
    for (const { id, assign, value } of variables) {
      try {
        assign(run, overrides && Object.hasOwn(overrides, id) ? overrides[id] : value(run));
      } catch (thrown) {
        run.fail(thrown, site.stateId);
      }
    }
  };
}

/** Declares every variable, binds those that do not wait for a state, then runs the top-level scripts. */
export function compileInitialization(code: ChartCode, chart: Chart, { nodes }: StateTree): Binding {
  const top: Site = { code, stateId: undefined };
  const owners = nodes.map(([, node]) => node).filter((node) => node.data.length > 0);
  const declarations = [chart, ...owners].flatMap(({ data }) => data.map(({ id }) => code.variable(id)));
  const bindTopLevel = compileBinding(top, chart.data);
  const early = chart.binding === 'late' ? [] : owners;
  const bindings = early.map((node) => compileBinding({ code, stateId: node.id }, node.data));
  const runScripts = raisingErrors(top, (run) => code.initialize(run));
  return (run, overrides) => {
    for (const declare of declarations) {
      try {
        declare(run, undefined);
      } catch {
        // The name is not a legal one. Binding it fails in the same way, and raises the error once.
      }
    }
    bindTopLevel(run, overrides);
    for (const bind of bindings) bind(run);
    runScripts(run);
  };
}

function initialValue(site: Site, { id, expr, content, src }: DataDeclaration): Evaluate {
  if (src === undefined) return compileValue(site, expr, content);
  return () => {
    throw new ActionError(`the source \`${src}\` of \`${id}\` was not read when the chart was loaded`);
  };
}
