import type { Action, Content, Param, ScriptAction } from '@vertep/core';
import { TEXT_FIELDS } from '../grammar.js';
import type { Element } from './element.js';
import { loadText } from './sources.js';

/** The executable content inside an element. */
export function readActions(parent: Element): Action[] {
  return parent.children.map(readAction);
}

function readAction(element: Element): Action {
  const make = (action: Action): Action => element.make(action);
  switch (element.name) {
    case 'raise':
      return make({ kind: 'raise', event: element.required('event') });
    case 'log':
      return make({ kind: 'log', ...element.fields(TEXT_FIELDS.log) });
    case 'assign':
      return make({
        kind: 'assign',
        location: element.required('location'),
        expr: element.optional('expr'),
        content: element.content(),
      });
    case 'if':
      return make({ kind: 'if', branches: readBranches(element) });
    case 'foreach':
      return make({
        kind: 'foreach',
        array: element.required('array'),
        item: element.required('item'),
        index: element.optional('index'),
        actions: readActions(element),
      });
    case 'cancel':
      return make({ kind: 'cancel', ...element.fields(TEXT_FIELDS.cancel) });
    case 'send':
      return make({
        kind: 'send',
        ...element.fields(TEXT_FIELDS.send),
        namelist: element.list('namelist'),
        ...readPayload(element),
      });
    case 'vt:migrate':
      return make({ kind: 'migrate', to: element.required('to'), migration: element.required('migration') });
    case 'vt:reminder':
      return make({
        kind: 'reminder',
        name: element.required('name'),
        ...element.fields(TEXT_FIELDS.reminder),
        cancel: element.flag('cancel'),
      });
    default:
      // The grammar lets nothing else into executable content.
      return readScript(element);
  }
}

function readBranches(element: Element): { cond?: string; actions: Action[] }[] {
  const branchOf = (start: Element): { cond?: string; actions: Action[] } =>
    start.make({ cond: start.name === 'else' ? undefined : start.required('cond'), actions: [] });
  const branches = [branchOf(element)];
  for (const child of element.children) {
    if (child.name === 'elseif' || child.name === 'else') branches.push(branchOf(child));
    else branches.at(-1)?.actions.push(readAction(child));
  }
  return branches;
}

/** A `<script>`, with the text of its file if it names one. */
export function readScript(element: Element): ScriptAction {
  const { reading, xml } = element;
  const src = element.optional('src');
  const inline = element.content();
  const markup = xml.children.find((child) => typeof child !== 'string');
  if (markup)
    reading.error(
      markup,
      'unknown-element',
      'a script cannot hold elements; write `<` as `&lt;`, or use CDATA',
    );
  if (src !== undefined && inline !== undefined) {
    reading.error(
      element.at('src'),
      'conflicting-attributes',
      'a script cannot have both `src` and text; remove one',
    );
  }
  return element.make({
    kind: 'script',
    source: (src === undefined ? inline : loadText(element, src)) ?? '',
  });
}

/** The `<param>` children of an element. */
export function readParams(parent: Element): Param[] {
  return parent
    .all('param')
    .map((param) => param.make({ name: param.required('name'), ...param.fields(TEXT_FIELDS.param) }));
}

/** A `<content>`. */
export function readContent(element: Element): Content {
  return element.make({ expr: element.optional('expr'), text: element.content() });
}

/** The `<param>` and `<content>` children of an element. */
export function readPayload(parent: Element): { params: Param[]; content?: Content } {
  const content = parent.one('content');
  return { params: readParams(parent), content: content && readContent(content) };
}
