import type { Chart, DataDeclaration } from '../chart/model.js';
import type { ChartCode } from '../datamodel/datamodel.js';
import { ALL_FIELDS } from '../datamodel/functions.js';
import { ActionError } from '../execution/action-error.js';
import type { Run } from '../execution/run.js';
import { raisingErrors } from './actions.js';
import type { Evaluate, Site } from './attributes.js';
import { compileValue } from './payload.js';
import type { StateTree } from './tree.js';

type Binding = (run: Run, overrides?: Record<string, unknown>) => void;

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
        assign(
          run,
          id !== ALL_FIELDS && overrides && Object.hasOwn(overrides, id) ? overrides[id] : value(run),
        );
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
    raisingErrors(top, () => code.initialize(run, overrides))(run);
  };
}

function initialValue(site: Site, { id, expr, content, src }: DataDeclaration): Evaluate {
  if (src === undefined) return compileValue(site, expr, content);
  return () => {
    throw new ActionError(
      'source-not-found',
      `the source \`${src}\` of \`${id}\` was not read when the chart was loaded`,
    );
  };
}
