import type { Action, Content, Param } from '@vertep/core';
import { TEXT_FIELDS } from '../grammar.js';
import { attributesOf, element, type Markup } from './markup.js';

/** The element of one piece of executable content. */
export function writeAction(action: Action): Markup {
  switch (action.kind) {
    case 'raise':
      return element('raise', { event: action.event });
    case 'log':
    case 'cancel':
      return element(action.kind, attributesOf(action, TEXT_FIELDS[action.kind]));
    case 'assign':
      return element('assign', { location: action.location, expr: action.expr }, action.content);
    case 'if':
      return element(
        'if',
        { cond: action.branches[0]?.cond },
        action.branches.flatMap(({ cond, actions }, index) => [
          ...(index === 0 ? [] : [element(cond === undefined ? 'else' : 'elseif', { cond })]),
          ...actions.map(writeAction),
        ]),
      );
    case 'foreach':
      return element(
        'foreach',
        { array: action.array, item: action.item, index: action.index },
        action.actions.map(writeAction),
      );
    case 'script':
      return element('script', {}, action.source);
    case 'send':
      return element(
        'send',
        { ...attributesOf(action, TEXT_FIELDS.send), namelist: action.namelist },
        writePayload(action),
      );
    case 'migrate':
      return element('vt:migrate', { to: action.to, migration: action.migration });
    case 'reminder':
      return element('vt:reminder', {
        name: action.name,
        ...attributesOf(action, TEXT_FIELDS.reminder),
        cancel: action.cancel ? 'true' : undefined,
      });
  }
}

/** The `<param>` and `<content>` children of an element. */
export function writePayload({ params, content }: { params: Param[]; content?: Content }): Markup[] {
  return [
    ...params.map((param) =>
      element('param', { name: param.name, ...attributesOf(param, TEXT_FIELDS.param) }),
    ),
    ...(content ? [element('content', { expr: content.expr }, content.text)] : []),
  ];
}
