import { encodeTree, messageOf } from '@vertep/core';
import type { Fields, XAction } from './machine/internals.js';
import type { Prepared } from './machine/prepare.js';
import { refusal } from './machine/refusal.js';
import { storedForm } from './values/stored-form.js';

/**
 * Refuses a machine if a value that is written in it would have to be stored, and cannot be. This waits for
 * registration, so that codecs may be registered after `fromXState`.
 */
export function checkConstants({ name, logic, nodes, sources, named, placed }: Prepared): void {
  function check(at: string, value: unknown): void {
    try {
      if (typeof value === 'object') encodeTree(storedForm(value));
    } catch (error) {
      throw refusal(name + at, messageOf(error));
    }
  }

  function checkInput(at: string, src: unknown, input: unknown): void {
    const kind = sources.get(src as string)?.kind;
    if (kind !== undefined && kind !== 'machine' && kind !== 'reducer') check(`${at}.input`, input);
  }

  function checkAction(at: string, action: XAction): void {
    if (typeof action === 'string') return;
    const { type, params, to, event, delay, src, input } = action as unknown as Fields;
    if (typeof action === 'object') {
      const implementation = named[type as string];
      if (typeof implementation === 'function' && !implementation.resolve) check(`${at}.params`, params);
    } else if (action.resolve) {
      check(`${at}.to`, to);
      if (delay !== undefined || type === 'xstate.emit') check(`${at}.event`, event);
      checkInput(at, src, input);
    }
  }

  check('context', logic.config.context);
  for (const [key, action] of Object.entries(named)) if (action) checkAction(`actions.${key}`, action);
  for (const [at, action] of placed) checkAction(at, action);
  for (const [id, { invoke }] of nodes)
    invoke.forEach(({ src, input }, index) => checkInput(`${id}.invoke[${index}]`, src, input));
}
