import type { Content, Param } from '../chart/actions.js';
import { ALL_FIELDS } from '../datamodel/functions.js';
import { ActionError } from '../execution/action-error.js';
import type { Run } from '../execution/run.js';
import { isPlain } from '../values/index.js';
import type { Evaluate, Site } from './attributes.js';

/** The parts of an element that make its data. */
export interface PayloadSource {
  namelist?: string[];
  params: Param[];
  content?: Content;
}

/** The value of an expression, or else of inline text, or else undefined. */
export function compileValue({ code }: Site, expr: string | undefined, text: string | undefined): Evaluate {
  if (expr !== undefined) return code.expression(expr);
  return text === undefined ? () => undefined : code.content(text);
}

/** The values of `namelist` and `<param>` on one object. Of two with the same name, the last wins. */
export function compileFields(site: Site, source: PayloadSource): Evaluate<Record<string, unknown>> {
  const fields = fieldsOf(site, source);
  if (site.code.spreadsFields && fields[0]?.name === ALL_FIELDS) return asFields(fields[0].value);
  return (scope) => Object.fromEntries(fields.map(({ name, value }) => [name, value(scope)]));
}

function asFields(value: Evaluate): Evaluate<Record<string, unknown>> {
  return (scope) => {
    const fields = value(scope) ?? {};
    if (typeof fields === 'object' && isPlain(fields)) return fields;
    throw new ActionError(
      'invalid-input',
      'the input of an invoked chart must be an object of values for its data',
    );
  };
}

/** A copy of the data of a message. */
export function compilePayload(site: Site, source: PayloadSource): (run: Run) => unknown {
  const { content, namelist = [], params } = source;
  if (!content && namelist.length + params.length === 0) return () => undefined;
  const value = content ? compileValue(site, content.expr, content.text) : compileFields(site, source);
  return (run) => run.copy(value(run));
}

/** The value of `<donedata>`. A part that fails raises `error.execution` and is left out. */
export function compileDoneData(site: Site, source: PayloadSource): (run: Run) => unknown {
  const { content } = source;
  const attempt = (run: Run, value: Evaluate): unknown[] => {
    try {
      return [run.copy(value(run))];
    } catch (thrown) {
      run.fail(thrown, site.stateId);
      return [];
    }
  };
  if (content) {
    const value = compileValue(site, content.expr, content.text);
    return (run) => attempt(run, value)[0];
  }
  const fields = fieldsOf(site, source);
  return (run) => {
    const entries = fields.flatMap(({ name, value }) => attempt(run, value).map((copy) => [name, copy]));
    return entries.length === 0 ? undefined : Object.fromEntries(entries);
  };
}

function fieldsOf(site: Site, { namelist = [], params }: PayloadSource): { name: string; value: Evaluate }[] {
  return [
    ...namelist.map((name) => ({ name, value: site.code.expression(name) })),
    ...params.map(({ name, expr, location }) => ({
      name,
      value: compileValue(site, expr ?? location, undefined),
    })),
  ];
}
