import type { Action } from '@vertep/core';
import type { Tree } from '../tree/tree.js';
import { type KeyOf, KEYS } from './keys.js';
import { readSend } from './messages.js';
import type { Reading } from '../tree/reading.js';
import { readScript } from './sources.js';
import {
  expressionOf,
  type Fields,
  fieldsOf,
  inlineOf,
  isLongForm,
  itemsOf,
  namedValues,
  required,
  textOf,
} from './values.js';

type Branch = Extract<Action, { kind: 'if' }>['branches'][number];

/** Each gives nothing for an action that is too broken to check any further. */
const READERS: Record<Exclude<KeyOf<'action'>, 'if'>, (reading: Reading, tree: Tree) => Action | Action[]> = {
  raise(reading, tree) {
    const event = textOf(reading, tree);
    return event === undefined ? [] : reading.made<Action>({ kind: 'raise', event }, tree.at);
  },

  log(reading, tree) {
    const fields: Fields<'log'> = tree.kind === 'mapping' ? fieldsOf(reading, tree, 'log') : { expr: tree };
    const [label, expr] = [textOf(reading, fields.label), expressionOf(reading, fields.expr)];
    return reading.made<Action>({ kind: 'log', label, expr }, tree.at, fields);
  },

  assign(reading, tree) {
    if (tree.kind !== 'list' && !isLongForm(tree)) {
      return (
        reading.error(tree.at, 'invalid-value', 'expected locations and values, as in `{ n: n + 1 }`') ?? []
      );
    }
    return namedValues(reading, tree, 'assignment').map(({ key, name: location, fields }) => {
      const [expr, content] = [expressionOf(reading, fields.expr), inlineOf(reading, fields.content)];
      return reading.made<Action>({ kind: 'assign', location, expr, content }, key.at, fields);
    });
  },

  foreach(reading, tree) {
    const fields = fieldsOf(reading, tree, 'foreach');
    const array = expressionOf(reading, required(reading, tree, fields, 'array'));
    const item = textOf(reading, required(reading, tree, fields, 'item'));
    const [index, actions] = [textOf(reading, fields.index), readActions(reading, fields.actions)];
    if (array === undefined || item === undefined) return actions;
    return reading.made<Action>({ kind: 'foreach', array, item, index, actions }, tree.at, fields);
  },

  send: readSend,
  script: readScript,

  cancel(reading, tree) {
    const fields: Fields<'cancel'> =
      tree.kind === 'scalar' ? { sendId: tree } : fieldsOf(reading, tree, 'cancel');
    const [sendId, sendIdExpr] = [textOf(reading, fields.sendId), expressionOf(reading, fields.sendIdExpr)];
    return reading.made<Action>({ kind: 'cancel', sendId, sendIdExpr }, tree.at, fields);
  },

  reminder(reading, tree) {
    const fields = fieldsOf(reading, tree, 'reminder');
    const event = textOf(reading, required(reading, tree, fields, 'event'));
    if (event === undefined) return [];
    const reminder: Action = {
      kind: 'reminder',
      name: textOf(reading, fields.name) ?? event,
      event,
      period: textOf(reading, fields.period),
      periodExpr: expressionOf(reading, fields.periodExpr),
      cron: textOf(reading, fields.cron),
      cronExpr: expressionOf(reading, fields.cronExpr),
      timezone: textOf(reading, fields.timezone),
      timezoneExpr: expressionOf(reading, fields.timezoneExpr),
      cancel: false,
    };
    return reading.made(reminder, tree.at, fields);
  },

  cancelReminder(reading, tree) {
    const name = textOf(reading, tree);
    return name === undefined ? [] : reading.made<Action>({ kind: 'reminder', name, cancel: true }, tree.at);
  },

  migrate(reading, tree) {
    const fields = fieldsOf(reading, tree, 'migrate');
    const to = textOf(reading, required(reading, tree, fields, 'to'));
    const migration = textOf(reading, required(reading, tree, fields, 'migration'));
    if (to === undefined || migration === undefined) return [];
    return reading.made<Action>({ kind: 'migrate', to, migration }, tree.at, fields);
  },
};

/** Reads one action or a list of them. */
export function readActions(reading: Reading, tree: Tree | undefined): Action[] {
  return itemsOf(tree).flatMap((item) => readAction(reading, item));
}

/** Reads `entry` or `exit`: one block, or a list of blocks. */
export function readBlocks(reading: Reading, tree: Tree | undefined): Action[][] {
  const items = itemsOf(tree);
  const areBlocks = items.every(({ kind }) => kind === 'list');
  return areBlocks ? items.map((block) => readActions(reading, block)) : [readActions(reading, tree)];
}

function readAction(reading: Reading, tree: Tree): Action | Action[] {
  if (tree.kind !== 'mapping' || tree.entries.length === 0) {
    const message = `expected an action: a mapping with one key of ${KEYS.action.join(', ')}`;
    return reading.error(tree.at, 'invalid-value', message) ?? [];
  }
  if (tree.entries.some(([key]) => key.text === 'if')) return readIf(reading, tree);
  const entries = Object.entries(fieldsOf(reading, tree, 'action')) as [keyof typeof READERS, Tree][];
  if (entries.length > 1) {
    reading.error(
      tree.at,
      'invalid-value',
      'an action has one key; write a list, with an item for each action',
    );
  }
  return entries.flatMap(([key, value]) => READERS[key](reading, value));
}

function readIf(reading: Reading, tree: Tree): Action {
  const fields = fieldsOf(reading, tree, 'if');
  const branches = [readBranch(reading, tree, fields)];
  for (const item of itemsOf(fields.elseif)) {
    branches.push(readBranch(reading, item, fieldsOf(reading, item, 'elseif')));
  }
  if (fields.else) branches.push({ actions: readActions(reading, fields.else) });
  return reading.made<Action>({ kind: 'if', branches }, tree.at);
}

function readBranch(reading: Reading, tree: Tree, fields: Fields<'elseif'>): Branch {
  // A missing condition is reported here. The stand-in keeps validation from taking the branch for an `else`.
  const cond = expressionOf(reading, required(reading, tree, fields, 'if')) ?? 'true';
  return reading.made({ cond, actions: readActions(reading, fields.then) }, tree.at, { cond: fields.if });
}
